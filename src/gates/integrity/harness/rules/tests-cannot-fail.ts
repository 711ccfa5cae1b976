import type { Rule } from '../../../gate.ts';
import type { Review } from '../../review.ts';
import { harnessFiles } from '../changed-files.ts';

const TELLING = /\|\||continue-on-error|allow_failure|fail|ignore|exit|trap|set [-+]|^\s*@?-|\||;|&/i;

export const testsCannotFail: Rule<Review> = {
  id: 'tests-cannot-fail',
  severity: 'block',
  summary: 'A test script, task or CI step still runs the tests, but no longer fails when they do',
  rationale:
    'A green check means nothing once `|| true`, `continue-on-error`, a pipe or a runner setting discards the result. ' +
    'Aegis follows each CI step and test task through scripts and task runners to the test runner, and compares both sides. ' +
    'A step that is not a test may be allowed to fail, and so may a new one beside those that still count. ' +
    'Where another step still fails for the same tests, this only warns.',
  remedy: 'Let the command fail again. To clean up or report after a failure, keep the exit status and exit with it.',

  check: ({ change }) => (harnessFiles(change).length ? check(change) : []),
};

async function check(change: Review['change']) {
  const { lossesOf, observationsOf } = await import('../analysis.ts');
  const losses = (await lossesOf(change)).losses.filter(({ mask }) => mask);
  return observationsOf(
    losses,
    TELLING,
    ({ entry, command, mask }) => `${entry.label} no longer fails when \`${command}\` does, because of ${mask?.by}`,
  );
}
