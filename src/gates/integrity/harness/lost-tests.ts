import type { Change } from '../../../change/change.ts';
import { memoised } from '../../../memo.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { spend, withinAllowance } from './allowance.ts';
import { relabelledTests } from './changed-files.ts';
import { projectsOf } from './project.ts';
import type { Selection, TestCase } from './runners/selection.ts';
import { testCasesIn } from './test-cases.ts';

/** A file that may hold tests and exists at both sides. */
interface TestFile {
  path: string;
  oldPath: string;
}

export interface LostTests {
  path: string;
  /** Empty where the whole file is lost. */
  names: string[];
}

// Reading more files than this would add to a finding's cost and not to its meaning.
export const ENOUGH_FILES = 4;

export const testFilesOf = memoised(async (change: Change): Promise<TestFile[]> => {
  const { base, head } = projectsOf(change);
  const [before, after] = await Promise.all([base.paths(), head.paths()]);
  const oldPaths = new Map(change.files.map(({ path, oldPath }) => [path, oldPath]));
  return [...after]
    .map((path) => ({ path, oldPath: oldPaths.get(path) ?? path }))
    .filter(
      ({ oldPath }) => before.has(oldPath) && languageOf(oldPath) && (isTestPath(oldPath) || oldPath.endsWith('.rs')),
    )
    .filter(({ oldPath }) => !/(?:^|\/)(?:node_modules|vendor|testdata|(?:__)?fixtures(?:__)?|dist)\//.test(oldPath));
});

const casesOf = memoised((change: Change) =>
  memoised(async ({ path, oldPath }: TestFile): Promise<{ before: TestCase; after: TestCase }[]> => {
    const [oldText, text] = await Promise.all([change.base.read(oldPath), change.head.read(path)]);
    const cases = await testCasesIn(path, text);
    const idOf = ({ suites, name }: TestCase) => JSON.stringify([suites, name]);
    const earlier = new Map(
      (text === oldText ? cases : await testCasesIn(oldPath, oldText)).map((test) => [idOf(test), test]),
    );
    return cases.flatMap((after) => {
      const before = earlier.get(idOf(after));
      return before ? { before, after } : [];
    });
  }),
);

interface Comparison {
  before: readonly Selection[];
  after: readonly Selection[];
  /** Only the files that one of these runs are looked at. */
  within?: readonly Selection[];
  /** The file to blame for a pattern that cannot be matched. */
  source: string;
}

/** The first few files with tests that exist at both sides, which `before` runs and `after` does not. */
export async function lostTests(change: Change, { before, after, within, source }: Comparison): Promise<LostTests[]> {
  const relabelled = new Set(relabelledTests(change).map(({ path }) => path));
  const files = before.length ? await testFilesOf(change) : [];
  const suspects = withinAllowance(source, files, (file) => {
    spend(before.length + after.length);
    const ran = before.filter((selection) => selection.runsFile(file.oldPath));
    if (!ran.length || within?.some((selection) => selection.runsFile(file.path)) === false) return [];
    const runs = after.filter((selection) => selection.runsFile(file.path));
    const keys = new Set(runs.map(({ filter }) => filter?.key));
    const isKept =
      keys.has(undefined) || (!relabelled.has(file.path) && ran.every(({ filter }) => keys.has(filter?.key)));
    return isKept ? [] : { file, ran, runs };
  });

  const lost: LostTests[] = [];
  for (const { file, ran, runs } of suspects) {
    const cases = await casesOf(change)(file);
    const chooses = (selections: readonly Selection[], path: string, test: TestCase) =>
      selections.some(({ filter }) => filter?.runs(path, test) ?? true);
    const dropped = withinAllowance(source, cases, (test) =>
      chooses(ran, file.oldPath, test.before) && !chooses(runs, file.path, test.after) ? test : [],
    );
    const names = dropped.length < cases.length ? dropped.map((test) => test.after.name) : [];
    if (dropped.length && lost.push({ path: file.path, names }) === ENOUGH_FILES) break;
  }
  return lost;
}
