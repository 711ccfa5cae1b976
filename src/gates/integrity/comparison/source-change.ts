/** What the change did to the code under test, as far as that can explain a change to a test. */
import type { Change } from '../../../change/change.ts';
import { addedLines, type Line, removedLines } from '../../../change/lines.ts';
import { indexedBy } from '../../../group.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import { definedName } from '../../../syntax/tests/scope.ts';
import { keyOf, keyOfAll, partsOf, vocabularyOf } from '../../../syntax/tests/terms.ts';
import type { Node, Program } from '../../../syntax/tree.ts';
import { countUpTo, lastName, lineOf, opened, stringValue, walk } from '../../../syntax/walk.ts';
import { likeness, MOST_CANDIDATES, pairOff, partsOfName, without, withParts, wordsIn } from './collections.ts';

/** Something that source code offers by name. */
export interface Offering {
  name: string;
  /** Its class, or for a parameter its function. */
  owner?: string;
  path: string;
  node: Node;
  isParameter: boolean;
}

const isTestCode = (node: Node): boolean =>
  (node.kind === 'function' || node.kind === 'class' || node.kind === 'block') &&
  (node.decorators?.some((one) => /test$|^cfg\(test\)/.test(keyOf(one))) === true ||
    (node.kind !== 'block' && /^(test_|Test[A-Z])/.test(node.name ?? '')));

function parametersOf(routine: Node & { kind: 'function' }, path: string, owner: string | undefined): Offering[] {
  const offerings: Offering[] = [];
  walk(routine.params, (node, parent) => {
    const name =
      node.kind === 'pair'
        ? stringValue(node.key)
        : parent?.kind !== 'assign' || parent.target === node
          ? lastName(node)
          : undefined;
    if (name) offerings.push({ name, owner, path, node, isParameter: true });
    return node.kind !== 'pair' && node.kind !== 'call';
  });
  return offerings;
}

function offeringsIn(nodes: readonly Node[], path: string, owner?: string): Offering[] {
  return opened(nodes).flatMap((node): Offering[] => {
    if (isTestCode(node)) return [];
    if (node.kind === 'block' || node.kind === 'try') return offeringsIn(node.body, path, owner);
    if (node.kind === 'if') return offeringsIn([...node.then, ...node.otherwise], path, owner);
    const name = (
      definedName(node) ??
      (node.kind === 'assign' ? lastName(node.target) : node.kind === 'pair' ? stringValue(node.key) : undefined)
    )?.replace('!', '');
    const isReexport = /(^|\/)(__init__\.py|lib\.rs|mod\.rs)$/.test(path);
    if (
      !name ||
      (node.kind === 'import' && !isReexport) ||
      (node.kind === 'class' && node.form === 'impl' && !node.body.length)
    )
      return [];
    const value = node.kind === 'assign' || node.kind === 'pair' ? node.value : node;
    const own: Offering = {
      name,
      owner: (node.kind === 'function' && node.owner) || owner,
      path,
      node: value ?? node,
      isParameter: false,
    };
    if (value?.kind === 'class')
      return [...(value.form === 'impl' ? [] : [own]), ...offeringsIn(value.body, path, name)];
    if (value?.kind === 'collection')
      return [
        own,
        ...offeringsIn(
          value.items.filter(({ kind }) => kind === 'pair'),
          path,
          name,
        ),
      ];
    if (value?.kind !== 'function') return [own];
    const isConstructor = /^(__init__|constructor|new)$/.test(name);
    const fields = isConstructor
      ? offeringsIn(
          value.body.filter((one) => one.kind === 'assign' && one.target.kind === 'member'),
          path,
          owner,
        )
      : [];
    return [own, ...fields, ...parametersOf(value, path, isConstructor ? owner : name)];
  });
}

const contentOf = ({ node }: Offering): readonly Node[] =>
  node.kind === 'function' || node.kind === 'class' ? opened(node.body) : [node];

function isRenaming(old: Offering, current: Offering): boolean {
  if (old.isParameter || current.isParameter)
    return old.isParameter === current.isParameter && old.owner === current.owner;
  if (old.node.kind !== current.node.kind) return false;
  const features = (offering: Offering) => {
    const { values, words } = vocabularyOf(contentOf(offering));
    return new Set([...values, ...words]);
  };
  return (
    keyOfAll(contentOf(old)) === keyOfAll(contentOf(current)) ||
    (features(old).size > 2 && likeness(features(old), features(current)) >= 0.75)
  );
}

/** A definition without its variables' names, its docstring, or the statements that do nothing. */
function logicOf({ node }: Offering): string {
  const parts: string[] = [];
  const used = indexedBy(node.kind === 'class' ? [] : partsOf([node]), (part) =>
    part.kind === 'name' ? [part.name] : [],
  );
  walk(node.kind === 'class' ? [] : [node], (part, parent) => {
    const isStatement = parent?.kind === 'function' && parent.body.includes(part);
    const isUnused = part.kind === 'assign' && part.target.kind === 'name' && used.get(part.target.name)?.length === 1;
    if (isStatement && (part.kind === 'literal' || part.kind === 'name' || isUnused)) return false;
    const detail =
      part.kind === 'literal'
        ? part.value.split(' ').length > 2
          ? ''
          : part.value
        : part.kind === 'operation'
          ? part.operator
          : part.kind === 'call' || part.kind === 'member'
            ? lastName(part)
            : '';
    return parts.push(`${part.kind} ${detail}`);
  });
  return parts.join();
}

function pruning({ name, node }: Offering, after: Offering): SourceChange['pruned'][number] | undefined {
  if (node.kind !== 'function') return undefined;
  const [was, is] = [[...partsOf([node])], [...partsOf([after.node])]];
  const branches = (parts: Node[]) =>
    parts.filter((part) => part.kind === 'if' || part.kind === 'handler' || part.kind === 'loop').length;
  if (branches(is) >= branches(was) || is.length >= was.length) return undefined;
  const parts = (one: Node) => [...vocabularyOf([one]).words].flatMap(partsOfName);
  return { name, lostWords: new Set(without(parts(node), new Set(parts(after.node)))) };
}

const PROSE = /^\s*(#(?!\[)|\/\/|\/?\*)/;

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
  pruned: { name: string; lostWords: Set<string> }[];
  /** The old names of what was only renamed. */
  renamed: Set<string>;
  /** How many more times each word, and each part of one, now stands in the code. */
  wordGrowth: Map<string, number>;
  /** Strings that the code no longer holds, in files where no new string took their place. */
  droppedStrings: string[];
  /** Some existing definition does something else: more than its names, comments or layout changed. */
  altersBehaviour: boolean;
}

export async function sourceChangeOf({ files }: Change): Promise<SourceChange> {
  const sources = files.filter(({ path, oldPath }) => languageOf(oldPath) && !isTestPath(oldPath) && !isTestPath(path));
  const [old, current] = [new Set<Offering>(), new Set<Offering>()];
  const droppedStrings: string[] = [];
  const addedStrings = new Set<string>();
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
  return {
    removed: indexedBy(old, ({ name }) => [name]),
    renamed: new Set(renamed.map(([{ name }]) => name)),

    pruned: kept.flatMap(([before, after]) => pruning(before, after) ?? []),
    wordGrowth,

    droppedStrings: droppedStrings.filter((text) => !addedStrings.has(text)),
    altersBehaviour: [...kept, ...renamed].some(([a, b]) => logicOf(a) !== logicOf(b)),
  };
}
