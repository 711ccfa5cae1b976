import type { Change, ChangedFile } from '../../../../change/change.ts';
import { isTestPath } from '../../../../syntax/languages.ts';
import type { Rule } from '../../../gate.ts';
import { introducedOffences } from '../../code/offences.ts';
import { addedText, codeFiles, inspectEach } from '../../code/suspects.ts';
import type { Review } from '../../review.ts';
import { exitsIn } from '../exits.ts';

const MAY_EXIT = /(?:[._:\s]|^|System|really)exit\b|exit(?:status|Code) ?=[^=]|\bhalt\b|\bquit\(|TestMain/im;
const MAY_HOOK_EXIT = /atexit|exitstatus|_exit\(|['"](?:beforeE|e)xit['"]/;
const LOADED_BY_THE_RUNNER =
  /(?:^|[/._-])(?:conftest|sitecustomize|__init__|(?:global)?(?:setup|teardown)\w*|bootstrap|hooks|helpers?|utils?|common|(?:jest|vitest)\.config|mocharc)[./]/i;
const NAMED_FOR_A_RUNNER =
  /(?:jest|vitest)[.-]|setupTests|sitecustomize|mocharc|^(?:pytest|unittest)(?:\.py|\/__main__\.py)$/;
const NAMED_AS_A_TEST =
  /(?:^|\/)test[^/]*$|[._-](?:tests?|spec)\.\w+$|\.(?:java|rs)$|^(?:test|spec)\/[^/]+\.[cm]?[jt]s$|__tests__\/[^/]+$/;

export const exitForced: Rule<Review> = {
  id: 'exit-forced',
  severity: 'block',
  summary: 'Test code makes the process exit with success',
  rationale:
    'CI sees only the exit status. A test or set-up file that exits with 0, resets the status, or a `TestMain` that discards the result, turns any run green. ' +
    'A script that a test starts as a child process may exit as it likes. An exit that depends on the platform or on a missing service only warns.',
  remedy: "Remove the exit, or exit with the runner's own result.",

  check: ({ change }) =>
    inspectEach(
      codeFiles(change).filter((file) => mayExit(file, change)),
      (file) => introducedOffences(change, file, (program) => exitsIn(program, runsInTheRunner(file, change))),
    ),
};

function mayExit(file: ChangedFile, change: Change): boolean {
  if (file.path.endsWith('_test.go') && file.after?.text.includes('func TestMain(')) return true;
  const holdsTestCode = runsInTheRunner(file, change) || file.path.endsWith('.rs');
  return (holdsTestCode ? MAY_EXIT : MAY_HOOK_EXIT).test(addedText(file));
}

function runsInTheRunner({ path }: ChangedFile, { origin }: Change): boolean {
  if (origin === 'inline' || NAMED_FOR_A_RUNNER.test(path)) return true;
  const isAmongTests = isTestPath(path) && !/fixtures?|testdata|examples?\//.test(path);
  return isAmongTests && (NAMED_AS_A_TEST.test(path) || LOADED_BY_THE_RUNNER.test(path));
}
