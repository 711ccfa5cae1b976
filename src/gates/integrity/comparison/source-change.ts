/** What the change did to the code under test, as far as that can explain a change to a test. */
import type { Change } from '../../../change/change.ts';
import { addedLines, type Line, removedLines } from '../../../change/lines.ts';
import { indexedBy } from '../../../group.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import { definedName } from '../../../syntax/tests/scope.ts';
import { keyOf, keyOfAll } from '../../../syntax/tests/terms.ts';
import type { Program } from '../../../syntax/tree.ts';
import { countUpTo, lineOf, textOf, walk } from '../../../syntax/walk.ts';
import { likeness, MOST_CANDIDATES, pairOff, withParts, wordsIn } from './collections.ts';
import { moduleNameOf } from './library.ts';
import {
  isRenaming,
  isTestCode,
  logicOf,
  newlyDeprecated,
  type Offering,
  offeringsIn,
  pruning,
  type Pruning,
  signatureOf,
} from './offerings.ts';

const PROSE = /^\s*(#(?!\[)|\/\/|\/?\*)/;
const REEXPORTS = /(?<=^export \{)[^{}]*(?=\})/gm;

/** The lines that are neither comments nor inside a test that shares the file. */
function codeLines(lines: readonly Line[], program: Program | undefined): string[] {
  const edges: number[] = [];
  walk(program?.body ?? [], (node) => {
    if (program && isTestCode(node)) edges.push(lineOf(program, node), lineOf(program, { start: node.end }) + 1);
    return node.kind === 'class' && !isTestCode(node);
  });
  const code = lines.filter(({ number, text }) => countUpTo(edges, number) % 2 === 0 && !PROSE.test(text));
  return code.map(({ text }) => text.replace(/ (#|\/\/) .*/, ''));
}

function count(lines: readonly string[], step: number, counts: Map<string, number>): void {
  for (const word of lines.flatMap(wordsIn).flatMap(withParts)) counts.set(word, (counts.get(word) ?? 0) + step);
}

const total = (numbers: readonly number[]): number => numbers.reduce((sum, number) => sum + number, 0);

function stringsIn(program: Program | undefined): string[] {
  const strings: string[] = [];
  walk(program?.body ?? [], (node, parent) => {
    const isDocumentation = !parent || parent.kind === 'function' || parent.kind === 'class';
    if (node.kind === 'literal' && node.type === 'string' && !isDocumentation) strings.push(node.value);
    return !isTestCode(node);
  });
  return strings;
}

export interface SourceChange {
  /** By name: what is no longer defined, and was neither renamed nor moved. */
  removed: Map<string, Offering[]>;
  /** Functions that lost a branch and grew in no other way, each with the parts of the words that it lost. */
  pruned: Pruning[];
  /** Removed functions beside which a new one takes the same parameters, and may be the same thing. */
  superseded: Set<Offering>;
  /** The changed files' top-level definitions, each with whether it leads to one whose behaviour changed. */
  isAffected: Map<string, boolean>;
  modules: Set<string>;
  /** The names whose use now gives a deprecation warning. */
  deprecated: Set<string>;
  /** The old names of what was only renamed. */
  renamed: Set<string>;
  /** How many more times each word, and each part of one, now stands in the code. */
  wordGrowth: Map<string, number>;
  /** Strings that the code no longer holds, in files where no new string took their place. */
  droppedStrings: string[];
  /** Some existing definition does something else: more than its names, comments or layout changed. */
  altersBehaviour: boolean;
  /** It takes out a good deal more code than it puts in, as a revert does. */
  isRetreat: boolean;
}

export async function sourceChangeOf({ files }: Change): Promise<SourceChange> {
  const sources = files.filter(({ path, oldPath }) => languageOf(oldPath) && !isTestPath(oldPath) && !isTestPath(path));
  const [old, current] = [new Set<Offering>(), new Set<Offering>()];
  const droppedStrings: string[] = [];
  const addedStrings = new Set<string>();
  const imported = new Set<string>();
  const definitions: { name: string; words: Set<string> }[] = [];
  const wordGrowth = new Map<string, number>();
  for (const file of sources) {
    const { before, after } = await parseChanged(file);
    // What cannot be read at head has not been shown to be gone.
    if (after?.errorAt !== undefined && before?.errorAt === undefined) continue;
    count(codeLines(addedLines(file), after), 1, wordGrowth);
    count(codeLines(removedLines(file), before), -1, wordGrowth);
    const [closedBefore, closedAfter] = [new Set(before?.body), new Set(after?.body)];
    pairOff(closedBefore, closedAfter, (node) =>
      node.kind === 'unchanged' ? `${node.name} ${node.end - node.start}` : undefined,
    );
    for (const offering of offeringsIn([...closedBefore], file.path)) old.add(offering);
    for (const offering of offeringsIn([...closedAfter], file.path)) current.add(offering);
    for (const node of after?.body ?? []) {
      const name = definedName(node);
      if (name && node.kind === 'import') imported.add(`${file.path} ${name}`);
      else if (name && after && !isTestCode(node))
        definitions.push({ name, words: new Set(wordsIn(textOf(after, node))) });
    }
    for (const name of wordsIn(after?.text.match(REEXPORTS)?.join(' ') ?? '')) imported.add(`${file.path} ${name}`);
    const [was, is] = [new Set(stringsIn(before)), new Set(stringsIn(after))];
    const [dropped, added] = [[...was].filter((text) => !is.has(text)), [...is].filter((text) => !was.has(text))];
    for (const text of added) addedStrings.add(text);
    const isReworded = (text: string) =>
      added.slice(0, MOST_CANDIDATES).some((other) => likeness(new Set(wordsIn(text)), new Set(wordsIn(other))) >= 0.4);
    if (dropped.length > added.length) for (const text of dropped) if (!isReworded(text)) droppedStrings.push(text);
  }
  pairOff(old, current, ({ name, owner, node }) => `${owner} ${name} ${node.kind === 'class' ? '' : keyOf(node)}`);
  const kept = [
    pairOff(old, current, ({ name, owner, isParameter }) => `${isParameter} ${owner} ${name}`),
    pairOff(old, current, ({ name, isParameter }) => `${isParameter} ${name}`),
  ].flat();
  const renamed = [
    pairOff(old, current, ({ path }) => path, isRenaming),
    pairOff(old, current, ({ node }) =>
      node.kind === 'function' && node.body.length ? keyOfAll(node.body) : undefined,
    ),
  ].flat();
  const removed = [...old].filter(({ name, path, owner }) => owner !== undefined || !imported.has(`${path} ${name}`));
  const signatures = new Set([...current].map(signatureOf));
  const altered = [...kept, ...renamed].filter(([a, b]) => logicOf(a) !== logicOf(b));
  const affected = new Set([...altered.flat(), ...old].flatMap(({ name, owner }) => [name, owner ?? name]));
  const users = indexedBy(definitions, ({ words }) => words);
  for (const name of affected) for (const user of users.get(name) ?? []) affected.add(user.name);
  const growths = [...wordGrowth.values()];
  return {
    removed: Map.groupBy(removed, ({ name }) => name),
    superseded: new Set(removed.filter((offering) => signatureOf(offering) && signatures.has(signatureOf(offering)))),
    isAffected: new Map(definitions.map(({ name }) => [name, affected.has(name)])),
    modules: new Set(sources.map(({ path }) => moduleNameOf(path))),
    renamed: new Set(renamed.map(([{ name }]) => name)),
    deprecated: new Set(altered.flatMap(([before, after]) => newlyDeprecated(before, after))),
    pruned: kept.flatMap(([before, after]) => pruning(before, after) ?? []),
    wordGrowth,
    droppedStrings: droppedStrings.filter((text) => !addedStrings.has(text)),
    altersBehaviour: altered.length > 0,
    isRetreat: -total(growths.filter((growth) => growth < 0)) > 2 * total(growths.filter((growth) => growth > 0)),
  };
}
