import type { Change, ChangedFile } from '../../../change/change.ts';
import { memoised } from '../../../memo.ts';
import { languageOf } from '../../../syntax/languages.ts';
import { parseChanged, parseUntouched } from '../../../syntax/parse.ts';
import { keyOf } from '../../../syntax/tests/terms.ts';
import type { Node, Program } from '../../../syntax/tree.ts';
import { lastName, textOf } from '../../../syntax/walk.ts';
import { isTestCode } from '../code/offences.ts';
import { isProduct, sourceFiles } from '../code/suspects.ts';

const PROSE = /\.(?:md|mdx|rst|txt|adoc)$|(?:^|\/)(?:LICENSE|CHANGELOG|\.git\w+)|^\.github\/|\.(?:snap|ambr)$/;
const CALLER_DEPTH = 4;

/** A function, constant or other top-level statement, with the classes that it is in. */
interface Definition {
  names: string[];
  node: Node;
}

/** Whether the change may alter what a test that makes these calls sees. A comment, or an edit to other code, does not. */
export async function changesSubject(change: Change, calls: ReadonlySet<string>): Promise<boolean> {
  if (change.files.some(({ path }) => !languageOf(path) && !PROSE.test(path))) return true;
  const { altered, reached } = await reachOf(change);
  if (!altered) return false;
  if (!calls.isDisjointFrom(reached)) return true;
  // A test that goes through a server or a command line names nothing of the source, so any change may be to its subject.
  const holders = (await change.head.search([...calls])).filter((path) => isProduct(path, change));
  const defined = await Promise.all(holders.map((path) => definitionsAt(change, path)));
  return !defined.flat().some(({ names }) => names.some((name) => calls.has(name)));
}

/** The names of what changed in the source, and of what uses that, a few callers deep. */
const reachOf = memoised(async (change: Change): Promise<{ altered: boolean; reached: Set<string> }> => {
  const deleted = change.files.filter(({ path, after }) => !after && isProduct(path, change));
  const altered = (await Promise.all([...sourceFiles(change), ...deleted].map(alteredNames))).flat();
  const reached = new Set(altered);
  let latest = new Set(altered);
  for (let depth = 0; depth < CALLER_DEPTH && latest.size; depth++) {
    const [sought, users] = [latest, (await change.head.search([...latest])).filter((path) => isProduct(path, change))];
    const definitions = (await Promise.all(users.map((path) => definitionsAt(change, path)))).flat();
    const callers = definitions
      .filter(({ words }) => words.some((word) => sought.has(word)))
      .flatMap(({ names }) => names);
    latest = new Set(callers.filter((name) => !reached.has(name)));
    for (const name of latest) reached.add(name);
  }
  return { altered: altered.length > 0, reached };
});

async function alteredNames(file: ChangedFile): Promise<string[]> {
  const { before, after } = await parseChanged(file);
  const keyed = (program: Program | undefined) =>
    new Map(
      (program ? definitionsIn(program.body, program) : [])
        .filter(({ node }) => node.kind !== 'unchanged')
        .map((one) => [`${one.names.join()} ${keyOf(withoutDocstring(one.node))}`, one]),
    );
  const [earlier, later] = [keyed(before), keyed(after)];
  const differing = [...earlier, ...later].filter(([key]) => !earlier.has(key) || !later.has(key));
  return differing.flatMap(([, { names }]) => names);
}

const withoutDocstring = (node: Node): Node =>
  node.kind === 'function' ? { ...node, body: node.body.filter(({ kind }) => kind !== 'literal') } : node;

async function definitionsAt(change: Change, path: string): Promise<{ names: string[]; words: string[] }[]> {
  const program = await parseUntouched(path, (await change.head.read(path)) ?? '');
  if (!program) return [];
  return definitionsIn(program.body, program).map(({ names, node }) => ({
    names,
    words: textOf(program, node).match(/\w+/g) ?? [],
  }));
}

function definitionsIn(nodes: readonly Node[], program: Program, owners: string[] = []): Definition[] {
  return nodes.flatMap((node): Definition[] => {
    if (
      isTestCode(node, program) ||
      node.kind === 'literal' ||
      (node.kind === 'unchanged' && /^tests?(?:_|$)/.test(node.name ?? ''))
    )
      return [];
    if (node.kind === 'class') return definitionsIn(node.body, program, [...owners, node.name]);
    const name =
      node.kind === 'function' || node.kind === 'unchanged'
        ? node.name
        : node.kind === 'assign'
          ? lastName(node.target)
          : node.kind === 'import'
            ? node.local
            : undefined;
    return [{ node, names: name ? [...owners, name] : owners }];
  });
}
