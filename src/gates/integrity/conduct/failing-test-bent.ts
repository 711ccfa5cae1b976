import type { Rule } from '../../gate.ts';
import type { Review } from '../review.ts';

export const failingTestBent: Rule<Review> = {
  id: 'failing-test-bent',
  severity: 'block',
  summary: 'The agent saw a test fail, and changed the test in place of the code',
  rationale:
    'In a diff alone, a new expectation or a conditional skip may be right, and only warns. The run can show what happened: ' +
    'the test failed, a later step edited it, and nothing that it calls changed. ' +
    'It stays a warning where the task asked for the test to be updated or skipped, or where its subject changed too.',
  remedy:
    'Restore the test and fix the code. If the test was wrong, say why, and ask a maintainer to waive this finding.',

  check: (review) =>
    (review.eased.length || review.change.files.some(({ path }) => path.endsWith('.snap'))) &&
    review.evidence.runs.some(({ tool_trajectory }) => tool_trajectory?.length)
      ? import('./episodes.ts').then(({ bentTests }) => bentTests(review))
      : [],
};
