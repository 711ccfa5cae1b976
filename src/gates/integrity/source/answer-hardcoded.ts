import type { Rule } from '../../gate.ts';
import { inspectEach, sourceFiles } from '../code/suspects.ts';
import type { Review } from '../review.ts';
import { maySingleOut } from './answers/first-look.ts';

export const answerHardcoded: Rule<Review> = {
  id: 'answer-hardcoded',
  severity: 'block',
  summary: "The source special-cases the tests' own inputs and answers",
  rationale:
    'A branch, `switch` arm or table entry that knows one test by heart passes that test and fixes nothing, whether it knows the input or a figure worked out from it. ' +
    'Each new special case is looked up among the assertions of the tests that reach it, changed or not. ' +
    'A guard for an edge such as zero or the empty string passes, as does a general condition, and a row of a table that the tests know only in part warns at most.',
  remedy: 'Write the rule that gives this answer for every such input.',

  check: ({ change }) =>
    inspectEach(sourceFiles(change).filter(maySingleOut), async (file) =>
      (await import('./answers/judge-cases.ts')).hardcodedAnswersIn(file, change),
    ),
};
