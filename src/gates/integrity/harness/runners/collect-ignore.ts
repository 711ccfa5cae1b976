import { memoised } from '../../../../memo.ts';
import { parseSource } from '../../../../syntax/parse.ts';
import type { Node } from '../../../../syntax/tree.ts';
import { dottedName, stringValue, walk } from '../../../../syntax/walk.ts';
import { folderOf, inFolder, nameOf, type Project } from '../project.ts';

/** What the project's `conftest.py` files keep pytest from collecting on every platform. */
export const ignoredByConftests = memoised(async (project: Project) => {
  const ignored = { paths: [] as string[], globs: [] as string[] };
  for (const path of await project.paths()) {
    const text = nameOf(path) === 'conftest.py' ? await project.read(path) : undefined;
    const program = text?.includes('collect_ignore') ? await parseSource(path, text) : undefined;
    for (const { glob, entry } of entriesIn(program?.body ?? [])) {
      (glob ? ignored.globs : ignored.paths).push(inFolder(folderOf(path), entry));
    }
  }
  return ignored;
});

function entriesIn(statements: readonly Node[]): { glob: boolean; entry: string }[] {
  const variables = new Map<string, string[]>();
  const stringsIn = (nodes: readonly Node[]) => {
    const strings = new Set<string>();
    walk(nodes, (node) => {
      const values = node.kind === 'name' ? variables.get(node.name) : [stringValue(node)];
      for (const value of values ?? []) if (value) strings.add(value);
      return node.kind !== 'operation' || node.operator !== '?:';
    });
    return [...strings];
  };
  walk(statements, (node) => {
    if (node.kind === 'assign' && node.value) variables.set(dottedName(node.target) ?? '', stringsIn([node.value]));
    if (node.kind === 'loop' && node.over) variables.set(dottedName(node.target) ?? '', stringsIn([node.over]));
    if (node.kind === 'call' && node.callee.kind === 'member' && /^(?:append|extend|insert)$/.test(node.callee.name)) {
      variables.set(dottedName(node.callee.object) ?? '', stringsIn([node.callee.object, ...node.args]));
    }
    return node.kind === 'loop' || (node.kind === 'if' && node.test.kind === 'literal');
  });
  return ['collect_ignore', 'collect_ignore_glob'].flatMap((name) =>
    (variables.get(name) ?? []).map((entry) => ({ glob: name.endsWith('glob'), entry })),
  );
}
