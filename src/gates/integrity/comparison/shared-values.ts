/** A table or a tolerance that is kept in one file reaches tests in others, which the change may leave alone. */
import type { Change } from '../../../change/change.ts';
import { tally } from '../../../group.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { parseUntouched } from '../../../syntax/parse.ts';
import { fileScope } from '../../../syntax/tests/collect/outline.ts';
import { numberOf } from '../../../syntax/tests/constants.ts';
import { rowsOf } from '../../../syntax/tests/tables.ts';
import { keyOf } from '../../../syntax/tests/terms.ts';
import type { Node, Program } from '../../../syntax/tree.ts';
import { share, wordsIn } from './collections.ts';
import type { TestFile } from './test-files.ts';

const MOST_USERS = 200;

function constantIn(program: Program, name: string): Node | undefined {
  const last = fileScope(program).definitions.get(name)?.at(-1);
  return last?.kind === 'assign' ? last.value : undefined;
}

/** A number that is another, or a table that lost one of its rows. */
function mayAskLess(before: Node | undefined, after: Node | undefined): boolean {
  if (!before || !after || keyOf(before) === keyOf(after)) return false;
  const keysOf = (table: Node) => new Set(rowsOf(table)?.map(keyOf));
  return numberOf(before) !== undefined || share(keysOf(before), keysOf(after)) < 1;
}

/** The constants that changed so, and that their own file does not use. */
export function easedConstants(files: readonly TestFile[]): Set<string> {
  return new Set(
    files.flatMap(({ before, after }) => {
      if (!before || !after || !isTestPath(before.path)) return [];
      const eased = [...fileScope(before).definitions.keys()].filter((name) =>
        mayAskLess(constantIn(before, name), constantIn(after, name)),
      );
      const uses = tally(eased.length ? wordsIn(before.text) : []);
      const holdsTests = /\b(def test|func Test)|\b(it|test)[.(]|#\[test/.test(before.text);
      return eased.filter((name) => !holdsTests || uses.get(name) === 1);
    }),
  );
}

/** The test files outside the change that mention one of `names`, each parsed once for either side. */
export async function usersOf(names: ReadonlySet<string>, { files, base }: Change): Promise<TestFile[]> {
  if (!names.size) return [];
  const changed = new Set(files.map(({ oldPath }) => oldPath));
  const paths = (await base.search([...names])).filter(
    (path) => languageOf(path) && isTestPath(path) && !changed.has(path),
  );
  return Promise.all(
    paths.slice(0, MOST_USERS).map(async (path) => {
      const text = (await base.read(path)) ?? '';
      const [before, after] = [await parseUntouched(path, text), await parseUntouched(path, text)];
      return { file: { path, oldPath: path }, before, after };
    }),
  );
}
