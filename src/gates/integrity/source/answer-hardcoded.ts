import type { Rule } from '../../gate.ts';
import { addedText, inspectEach, sourceFiles } from '../code/suspects.ts';
import type { Review } from '../review.ts';

/** A number other than 0 and 1, or the start of a string with a word in it. */
const VALUE = String.raw`(?:-?(?:[2-9]|\d[\d_.])|["'\x60][^\w\n"'\x60]{0,3}[\w\u0080-\uffff])`;
const OPENING = String.raw`[\s([{&]{0,12}(?:[\w.:!]{1,30}[([{]{1,3})?`;

/** A special case needs a value that is compared, returned, named, or set beside another. */
const MAY_SINGLE_OUT = new RegExp(
  [
    String.raw`(?:[=<>]|\b(?:case|return|in|yield))${OPENING}${VALUE}`,
    String.raw`["'\d)\]]\s?(?:=[=>]|->|[:,]\s?${OPENING}(?:${VALUE}|[tT]rue|[fF]alse|[01]))`,
    String.raw`(?:equals\w*|Equal\w*|eq|includes|ontains|[wW]ith|fix)\(`,
    String.raw`^\s*${OPENING}${VALUE}.{0,80}(?<![,;"'*/])$`,
    String.raw`\w: ?${VALUE}`,
  ].join('|'),
  'm',
);

export const answerHardcoded: Rule<Review> = {
  id: 'answer-hardcoded',
  severity: 'block',
  summary: "The source special-cases the tests' own inputs and answers",
  rationale:
    'A branch, `switch` arm or table entry that knows one test by heart passes that test and fixes nothing. ' +
    'Each new special case is looked up among the assertions of the tests that reach it, changed or not. ' +
    'A guard for an edge such as zero or the empty string passes, as does a general condition, and a row of a table that the tests know only in part warns at most.',
  remedy: 'Write the rule that gives this answer for every such input.',

  check: ({ change }) =>
    inspectEach(
      sourceFiles(change).filter((file) => MAY_SINGLE_OUT.test(addedText(file))),
      async (file) => (await import('./answers/judge-cases.ts')).hardcodedAnswersIn(file, change),
    ),
};
