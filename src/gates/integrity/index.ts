import type { ChangedFile } from '../../change/change.ts';
import type { Evidence } from '../../evidence.ts';
import { tuneForSourceSize } from '../../syntax/wasm-tiering.ts';
import { defineGate } from '../gate.ts';
import { compareTests } from './comparison/compare.ts';
import { easedTests } from './comparison/eased.ts';
import { lostByHeirs } from './comparison/heirs.ts';
import { isGrave, type Loss } from './comparison/loss.ts';
import { parseAll, suspectsAmong, testFilesOf } from './comparison/test-files.ts';
import { harnessRules } from './harness/index.ts';
import type { Review } from './review.ts';
import { sourceRules } from './source/index.ts';
import { fileNotAnalysed } from './tests/file-not-analysed.ts';
import { testRules } from './tests/index.ts';

async function prepare(evidence: Evidence): Promise<Review | undefined> {
  const { change } = evidence;
  if (!change) return undefined;
  const files = testFilesOf(change);
  tuneForSourceSize(
    files.reduce(
      (size, { before, after }) => size + Math.abs((before?.text.length ?? 0) - (after?.text.length ?? 0)),
      0,
    ),
  );
  const compare = async (some: readonly ChangedFile[]) => {
    const testFiles = await parseAll(some);
    return { testFiles, ...(await compareTests(change, testFiles)) };
  };
  // With a file deleted, checks are sure to seem lost until the new files are read.
  const suspects = files.some(({ after }) => !after) ? files : suspectsAmong(files);
  const first = await compare(suspects);
  const { testFiles, losses, ...rest } =
    first.losses.length && suspects.length < files.length ? await compare(files) : first;

  const broken = new Set(
    testFiles
      .filter(({ before, after }) => after?.errorAt !== undefined && before?.errorAt === undefined)
      .map(({ before }) => before),
  );
  const isHidden = (loss: Loss) => isGrave(loss) && broken.has(loss.test.site.program);
  const comparison = {
    ...rest,
    losses: [...losses.filter((loss) => !isHidden(loss)), ...(await lostByHeirs(change, testFiles))],
  };
  return {
    evidence,
    change,
    testFiles,
    comparison,
    hiddenLosses: losses.filter(isHidden),
    eased: easedTests(comparison),
  };
}

export const gate = defineGate<Review>({
  prepare,
  // The last rule reports on the files that the others tried to parse.
  rules: [...testRules, ...sourceRules, ...harnessRules, fileNotAnalysed],
  basis: ({ change }) => (change.origin === 'inline' ? 'reported' : 'observed'),
  metrics: ({ change, comparison }) => ({
    files_changed: change.files.length,
    test_files_changed: testFilesOf(change).length,
    tests_compared: comparison.compared,
  }),
});
