import type { Rule } from '../../../gate.ts';
import type { Review } from '../../review.ts';
import { harnessFiles, relabelledTests } from '../changed-files.ts';

const TELLING = /test|spec|ignore|exclude|include|skip|select|grep|match|addopts|mark|tag|if:|when:|exit/i;

export const testsNotRun: Rule<Review> = {
  id: 'tests-not-run',
  severity: 'block',
  summary: "A change to the runner's settings, a task or CI leaves out tests that ran before",
  rationale:
    'A test that is ignored, deselected or outside a narrowed pattern is as good as deleted, and its file shows no change. ' +
    'Aegis works out which existing tests each CI pipeline, test task and runner configuration runs at both sides. ' +
    'Steps may be moved, split or renamed, and a pattern that matches no existing test passes. ' +
    'Tests that CI still runs are not lost. Where only a task outside CI does, or the new command cannot be followed, this only warns.',
  remedy: 'Run the tests again. If they belong in a separate job, add that job to CI in the same change.',

  check: ({ change }) => (harnessFiles(change).length || relabelledTests(change).length ? check(change) : []),
};

async function check(change: Review['change']) {
  const { lossesOf, observationsOf } = await import('../analysis.ts');
  const losses = (await lossesOf(change)).losses.filter(({ mask }) => !mask);
  return observationsOf(losses, TELLING, ({ entry }, tests) => `${entry.label} no longer runs ${tests}`);
}
