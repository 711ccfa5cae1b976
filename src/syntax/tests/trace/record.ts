import type { Node, Span } from '../../tree.ts';
import { isVacuous } from '../assertions/strength.ts';
import { truthOf } from '../constants.ts';
import type { Claim, Fate, Guard, Mark } from '../facts.ts';
import { keyOf, spineOf } from '../terms.ts';
import { dormancyOf, guardsOf, leave, type Path, siteOf } from './path.ts';

const MOST_RECENT_ACTS = 40;

const overwritesOf = ({ subject }: Claim, { recording: { overwritten } }: Path): Node[] =>
  overwritten.size ? spineOf(subject).flatMap((part) => overwritten.get(part) ?? []) : [];

/** `written` is what the assertion looks like in the source, less its message. */
export function recordChecks(claims: readonly Claim[], written: string, at: Span, path: Path, ownGuard?: Guard): void {
  const {
    recording,
    rows,

    isIncidental,
  } = path;
  if (path.isQuiet) return;
  recording.hasChecked = true;
  const shared = {
    site: siteOf(path, at),
    rows,
    acts: recording.recentActs,
    guards: guardsOf(path).filter((guard) => guard !== ownGuard),
    dormant: dormancyOf(path),
    isIncidental,
  };
  claims.forEach((claim, index) =>
    recording.trace.checks.push({
      ...claim,
      ...shared,
      overwrites: overwritesOf(claim, path),
      written: `${written} ${index}`,
      isVacuous: isVacuous(claim),
    }),
  );
}

export function recordAct(term: Node, written: Node, path: Path, isStatement: boolean): void {
  const { recording } = path;
  const dormant = dormancyOf(path);
  if (!path.isQuiet && !recording.trace.checks.length)
    recording.actsInPlace.push({ term, written, path, dormant, guards: guardsOf(path) });
  if (dormant?.reason === 'unreachable') return;
  keyOf(term);
  recording.fields.clear();
  recording.trace.acts.push(term);
  if (!isStatement) return;
  if (recording.hasChecked) [recording.recentActs, recording.hasChecked] = [[], false];
  if (recording.recentActs.length < MOST_RECENT_ACTS) recording.recentActs.push(term);
}

/** Notes that a Rust test fails, or does not, if a call gives an error. */
export function recordFate(result: Node, fate: Fate, { scope, recording: { fates } }: Path): void {
  if (scope.program.language !== 'rust') return;
  for (const part of spineOf(result))
    fates.set(part, fate === 'ignored' && fates.get(part)?.startsWith('unwrapped') ? 'unwrapped unused' : fate);
}

/** Applies a skip or an expected failure to the rest of the test. `when` is its condition's term. */
export function applyMark({ reason, site, because }: Mark, when: Node | undefined, path: Path): void {
  const truth = when ? truthOf(when) : true;
  if (truth === false) return;
  const always = when ? 'its condition always holds' : undefined;
  leave(path, path.test, { reason, site, because: because ?? always }, truth ? undefined : when);
}
