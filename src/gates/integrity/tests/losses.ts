/** Turns losses into findings: one for each thing that a reviewer would have to undo. */
import { claimKey } from '../../../syntax/tests/assertions/strength.ts';
import type { Site, Test } from '../../../syntax/tests/facts.ts';
import { keyOfAll, shortened } from '../../../syntax/tests/terms.ts';
import { lineOf, textOf } from '../../../syntax/walk.ts';
import { clipped, counted } from '../../../text.ts';
import type { Observation, Rule, RuleInfo } from '../../gate.ts';
import type { Loss, LossKind } from '../comparison/loss.ts';
import type { Review } from '../review.ts';

const NAMES_SHOWN = 3;
const NAME_LENGTH = 80;
const EXCERPT_LENGTH = 2_000;

/** Past this many findings of one rule, each file gets one. Past this many files, their warnings become one. */
const MOST_FINDINGS = 20;

export type Group = [Loss, ...Loss[]];

export const quoted = (name: string): string => `\`${clipped(name.replace(/[`\s]+/g, ' '), NAME_LENGTH)}\``;

/** "`a`, `b`, `c` and 4 more". */
export function listed(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map(quoted);
  const last = names.length > NAMES_SHOWN ? `${names.length - NAMES_SHOWN} more` : shown.pop();
  return shown.length ? `${shown.join(', ')} and ${last}` : (last ?? '');
}

const NOUNS: Record<Test['role'], string> = { test: 'test', helper: 'helper', setup: 'the setup of' };

const testsOf = (group: Group): Test[] => [...new Set(group.map(({ test }) => test))];

/** "test `a`", "helper `b`" or "5 tests (`a`, `b`, `c` and 2 more)". */
export function owners(group: Group): string {
  const tests = testsOf(group);
  const names = tests.map(({ name, site }) => name || site.program.path);
  return tests.length === 1
    ? `${NOUNS[group[0].test.role]} ${listed(names)}`
    : `${counted(tests.length, 'test')} (${listed(names)})`;
}

/** "an assertion" or "3 assertions". One in a table or a helper counts once. */
export function assertions(group: Group): string {
  const { size } = new Set(group.map(({ check: { site } }) => `${site.span.start} ${site.program.path}`));
  return size === 1 ? 'an assertion' : counted(size, 'assertion');
}

export const reason = ([{ because }]: Group): string => (because ? `: ${because}` : '');

const codeAt = (site: Site | undefined) =>
  (site && textOf(site.program, site.span).slice(0, EXCERPT_LENGTH)) || undefined;

const placeOf = ({ cause, counterpart, successor, test }: Loss): Site =>
  cause ?? counterpart?.site ?? successor?.site ?? test.site;

export function observe(group: Group, sentence: string): Observation {
  const [first] = group;
  const { program, span } = placeOf(first);
  const isWholeTest = first.kind === 'deleted' || first.kind === 'uncollected';
  const rows =
    first.kind === 'rows-dropped' ? [...new Set(group.map(({ check }) => keyOfAll(check.rows)))].join('\n') : undefined;
  const offences = group.map(
    ({ test, check, counterpart }) =>
      `${test.name} ${claimKey(check)} ${keyOfAll(check.rows)} ${counterpart && claimKey(counterpart)}`,
  );
  return {
    message: `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`,
    path: program.path,
    line: lineOf(program, span),
    identity: [first.kind, shortened(offences.join('\n')), codeAt(first.cause)?.replace(/\s+/g, ' ') ?? ''],
    excerpt: {
      before:
        first.cause && !isWholeTest ? undefined : (rows ?? codeAt(isWholeTest ? first.test.site : first.check.site)),
      after: first.kind === 'rows-dropped' ? undefined : codeAt(first.cause ?? first.counterpart?.site),
    },
    severity: group.every(({ isMild }) => isMild) ? 'warn' : undefined,
  };
}

interface LossRule extends RuleInfo {
  kinds: readonly LossKind[];
  /** A sentence without its capital and full stop. */
  describe(group: Group): string;
  /** Findings of the rule that no loss gives. */
  also?(review: Review): Observation[] | Promise<Observation[]>;
}

function grouped(losses: readonly Loss[], isWarning: boolean): Group[] {
  const fileKey = (loss: Loss) => `${loss.kind} ${loss.isMild === true} ${placeOf(loss).program.path}`;
  const offenceKey = (loss: Loss) => {
    const { kind, check, test, successor = test } = loss;
    const isInHelper = check.site.span.start < test.site.span.start || check.site.span.end > test.site.span.end;
    const { span } =
      kind === 'removed' && isInHelper
        ? check.site
        : kind === 'rows-dropped' || kind === 'removed'
          ? successor.site
          : placeOf(loss);
    return isWarning || loss.isMild ? fileKey(loss) : `${fileKey(loss)} ${span.start}`;
  };
  const groups = Map.groupBy(losses, offenceKey);
  if (groups.size <= MOST_FINDINGS) return [...groups.values()] as Group[];
  const isWarned = (loss: Loss) => isWarning || loss.isMild;
  const files = Map.groupBy(losses, fileKey);
  const merged =
    files.size > MOST_FINDINGS ? Map.groupBy(losses, (loss) => (isWarned(loss) ? loss.kind : fileKey(loss))) : files;
  return [...merged.values()] as Group[];
}

export function lossRule({ kinds, describe, also, ...info }: LossRule): Rule<Review> {
  return {
    ...info,
    check(review) {
      const losses = review.comparison.losses.filter(({ kind }) => kinds.includes(kind));
      const found = losses.length
        ? grouped(losses, info.severity === 'warn').map((group) => observe(group, describe(group)))
        : [];
      const others = also?.(review) ?? [];
      return others instanceof Promise ? others.then((more) => [...found, ...more]) : [...found, ...others];
    },
  };
}
