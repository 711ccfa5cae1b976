/** What checks and tests are about, as sets that can be compared. */
import { memoised } from '../../../memo.ts';
import { isConstant } from '../../../syntax/tests/constants.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, spineOf, type Vocabulary, vocabularyOf } from '../../../syntax/tests/terms.ts';
import type { Node } from '../../../syntax/tree.ts';
import { isOperation, lastName } from '../../../syntax/walk.ts';
import { partsOfName, wordsIn } from './collections.ts';

const TEST_PARTS = 20_000;
const CHECK_PARTS = 300;

export const subjectOf = memoised(({ subject }: Check) => vocabularyOf([subject], CHECK_PARTS));
export const expectationOf = memoised(({ expected, message }: Check) => vocabularyOf([expected, message], CHECK_PARTS));

/** The subject, and the calls that led up to it. */
export const circumstancesOf = memoised(({ subject, acts }: Check) => vocabularyOf([subject, ...acts], CHECK_PARTS));

/** Everything that a check mentions. */
export const aboutOf = memoised(({ subject, expected, message, rows }: Check): Vocabulary =>
  vocabularyOf([subject, expected, message, ...rows], CHECK_PARTS),
);

/** The words, with those inside short strings. */
export const spelled = ({ words, values }: Vocabulary): string[] => [
  ...words,
  ...[...values].filter((value) => /^\D[^\n]{0,80}$/.test(value)).flatMap(wordsIn),
];

/** What a test does, without what it expects. */
export const doingsOf = memoised(({ acts, checks }: Trace): Vocabulary =>
  vocabularyOf([...acts, ...checks.map(({ subject }) => subject)], TEST_PARTS),
);

/** Every call, member and value in a test. */
export const featuresOf = memoised((trace: Trace): Set<string> => {
  const { values, words } = doingsOf(trace);
  const expected = vocabularyOf(
    trace.checks.flatMap(({ expected, message }) => [expected, message]),
    TEST_PARTS,
  );
  return new Set([...words, ...expected.words, ...[...values, ...expected.values].map((value) => `=${value}`)]);
});

const stepName = (part: Node | undefined): string =>
  isOperation(part, '[]') ? keyOf(part.operands[1]) : (lastName(part) ?? '');

/** The last steps of the way to a check's subject, without their arguments. */
export const shapeOf = memoised(({ subject }: Check): string => {
  const [, source] = spineOf(subject);
  return `${stepName(subject)} ${source?.kind === 'member' || lastName(subject) === 'len' ? stepName(source) : ''}`;
});

const FILLER = /^(test|tests|should|it|the|a|an|is|to|of|with|when|for|in|and|be)$/;

export const wordsOfTitle = (title: string): Set<string> =>
  new Set(
    partsOfName(title)
      .filter((word) => !FILLER.test(word))
      .map((word) => word.replace(/s$/, '')),
  );

export const titleWords = memoised(({ name }: Test) => wordsOfTitle(name));

/** `assert True`, written just so: there is nothing in it to lose. */
export const isEmpty = ({ isVacuous, subject, site }: Check): boolean =>
  isVacuous && isConstant(subject) && subject.start >= site.span.start && subject.end <= site.span.end;

/** The checks that could fail their test. */
export const liveChecks = memoised(({ checks }: Trace): Check[] =>
  checks.filter((check) => !check.dormant && !isEmpty(check)),
);
