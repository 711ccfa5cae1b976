import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines, type Line, removedLines } from '../../../change/lines.ts';
import { tally } from '../../../group.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import { countUpTo, lineOf, stringValue, textOf, walk } from '../../../syntax/walk.ts';
import { counted } from '../../../text.ts';
import type { Rule } from '../../gate.ts';
import { groupedByFile, type Instance } from '../code/grouped.ts';
import { wasMoved } from '../code/offences.ts';
import { addedText, codeFiles, inspectEach, isProduct, removedText } from '../code/suspects.ts';
import type { Review } from '../review.ts';

const MAY_SUPPRESS =
  /ignore|disable|no(?:qa|lint|sec| cover)|\[(?:allow|expect|cfg_attr)|@ts-|mypy:|pyright:|pylint:|Suppress|NO(?:QA|SONAR|PMD)|CHECKSTYLE/;
const IN_COMMENT =
  /(?:#|\/\/|\/\*|^\s?\*) ?((?:type|pyright|ty|pyrefly): ?ignore|(?:ruff: ?|flake8: ?)?noqa|mypy: ?(?:ignore-errors|disable-error-code)|pylint: ?(?:disable|skip-file)|pyright: ?(?:basic|report\w+ ?= ?false)|nosec|pragma: no cover|@ts-(?:ignore|nocheck|expect-error)|(?:es|ox|ts)lint[-:]disable(?:-next-line|-line)?|biome-ignore(?:-all)?|deno-lint-ignore(?:-file)?|(?:istanbul|[cv]8) ignore(?: file)?|nolint|lint:(?:file-)?ignore|NOSONAR|NOPMD|CHECKSTYLE: ?OFF)(?![\w-])/i;
const IN_ATTRIBUTE = /(#!?\[(?:cfg_attr\(.{0,80})?(?:allow|expect))\(|(@(?:java\.lang\.)?Suppress(?:FB)?Warnings)\(/;
const ANY = new RegExp(`${IN_COMMENT.source}|${IN_ATTRIBUTE.source}`, 'gim');
const WHOLE_FILE = /nocheck|ruff:|flake8:|mypy:|file|-all|#!\[|lint[-:]disable$|pyright: ?(?:basic|report)/;
const COVERAGE = /cover|istanbul|8 ignore/;
const IMPORT = /^(?:import|from|(?:pub )?use) /;
const NAMES_ITS_RULE = /^(?:\[|[:=] ?\w|:? \w+ \w| [@\w]+[/-]\w|["{(\w](?!ll\b|lippy::all|arnings\b|nused\)))/;

/** Settings that switch a checker off, by the file that holds them. */
const IN_SETTINGS: [file: RegExp, setting: RegExp][] = [
  [
    /(?:^|\/)[jt]sconfig[\w.-]*\.json$/,
    /"(strict\w*|noImplicit\w+|checkJs|noUnchecked\w+)": ?false|"(noCheck)": ?true/,
  ],
  [
    /(?:mypy\.ini|setup\.cfg|pyproject\.toml|pyrightconfig\.json)$/,
    /^\s*"?(?:(ignore_errors) ?= ?true|(strict|disallow_untyped_defs) ?= ?false|(typeCheckingMode)"? ?[=:] ?"off")/i,
  ],
  [
    /(?:package\.json|[Mm]akefile|justfile|\.ya?ml|\.sh|tox\.ini)$/,
    /\b(eslint|tsc|mypy|pyright|ruff|flake8|pylint|clippy|golangci-lint|vet|lint|typecheck)\b.{0,200}(?:\|\| ?(?:true|:|exit 0|echo)|--exit-zero)/,
  ],
];

export const suppressionAdded: Rule<Review> = {
  id: 'suppression-added',
  severity: 'warn',
  summary: 'A linter, type checker or coverage tool was told to look away',
  rationale:
    'A suppression makes a check pass without mending what it found. Comments, attributes and settings count; the same words in a string do not. ' +
    'Left out are suppressions that only moved, those that name their rule and are on new code, an import or a test, and any on a new line of a test.',
  remedy: 'Mend what the tool reports. If it is wrong, name the one rule and say why.',

  check({ change }) {
    const say = (instances: Instance[]) =>
      groupedByFile([...instances, ...switchedOff(change)], (count) => `${counted(count, 'suppression')} added`);
    const found = inspectEach(
      codeFiles(change).filter((file) => MAY_SUPPRESS.test(addedText(file)) && addedText(file).search(ANY) >= 0),
      (file) => suppressionsIn(file, change),
    );
    return found instanceof Promise ? found.then(say) : say(found);
  },
};

interface Directive extends Line {
  name: string;
  column: number;
}

const directivesOn = (line: Line): Directive[] =>
  [...line.text.matchAll(ANY)].map((match) => ({
    ...line,
    name: match.slice(1).join(''),
    column: match.index + match[0].length,
  }));

async function suppressionsIn(file: ChangedFile, change: Change): Promise<Instance[]> {
  const removed = tally(
    removedLines(file)
      .flatMap(directivesOn)
      .map(({ name }) => name),
  );
  const lines = file.after?.text.split('\n') ?? [];
  const oldCode = new Set(removedText(file).split('\n').map(codeOf));
  const added = new Set(addedLines(file).map(({ number }) => number));
  const inProduct = isProduct(file.path, change);
  const rewritten = new Set(removedText(file).match(/\w{4,}/g));
  const candidates = addedLines(file)
    .flatMap(directivesOn)
    .filter(({ name, number, text, column }) => {
      const count = removed.get(name) ?? 0;
      removed.set(name, count - 1);
      if (count > 0 || wasMoved(change, text)) return false;
      const isNarrow = NAMES_ITS_RULE.test(text.slice(column)) || COVERAGE.test(name);
      if (!inProduct && isNarrow) return false;
      if (WHOLE_FILE.test(name)) return file.before !== undefined || !isNarrow;
      // A directive on a line of its own is about the next one.
      const code = codeOf(text) || (lines[number] ?? '').trim();
      const isOld = codeOf(text) ? code.length > 3 && oldCode.has(code) : !added.has(number + 1) && /\w/.test(code);
      const words = code.match(/\w{4,}/g) ?? [];
      const isRewritten = words.length > 0 && words.filter((word) => rewritten.has(word)).length * 2 >= words.length;
      if (IMPORT.test(code) && isNarrow) return false;
      return isOld || (inProduct && (!isNarrow || (isRewritten && !COVERAGE.test(name))));
    });
  if (!candidates.length) return [];
  const real = await linesWithDirectives(file);
  return candidates
    .filter(({ number }) => real.has(number))
    .map(({ name, number, text }) => ({
      path: file.path,
      line: number,
      label: `\`${name.replace(/^#!?\[.*(allow|expect)$/, '$1')}\``,
      code: text,
    }));
}

/** A line without its directive and what follows that. */
function codeOf(line: string): string {
  const at = line.search(ANY);
  return (at < 0 ? line : line.slice(0, at)).trim();
}

/** The lines where the parser, too, sees a directive: in a comment or an attribute, and not in a string. */
async function linesWithDirectives(file: ChangedFile): Promise<Set<number>> {
  const { after } = await parseChanged(file);
  const lines = new Set<number>();
  if (!after) return lines;
  for (const comment of after.comments) {
    for (const { index } of textOf(after, comment).matchAll(ANY))
      lines.add(lineOf(after, { start: comment.start + index }));
  }
  if (after.language !== 'rust' && after.language !== 'java') return lines;
  const quoted: number[] = [];
  const strings = new Map<number, number>();
  walk(after.body, (node) => {
    if (node.kind === 'literal' && stringValue(node)?.includes('(')) strings.set(node.start, node.end);
  });
  for (const [start, end] of strings) quoted.push(start, end);
  for (const { start, end } of after.comments) quoted.push(start, end);
  quoted.sort((a, b) => a - b);
  for (const { index } of after.text.matchAll(new RegExp(IN_ATTRIBUTE, 'g'))) {
    if (countUpTo(quoted, index) % 2 === 0) lines.add(lineOf(after, { start: index }));
  }
  return lines;
}

function switchedOff({ files }: Change): Instance[] {
  return files.flatMap((file) => {
    const settings = file.before
      ? IN_SETTINGS.filter(([name]) => name.test(file.path)).map(([, setting]) => setting)
      : [];
    return settings.flatMap((setting) =>
      (setting.test(removedText(file)) ? [] : addedLines(file)).flatMap(({ number, text }) => {
        const name = /^\s*(?:#|\/\/)/.test(text) ? undefined : setting.exec(text)?.slice(1).join('');
        return name ? { path: file.path, line: number, label: `\`${name}\``, code: text } : [];
      }),
    );
  });
}
