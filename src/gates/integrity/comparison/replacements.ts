/** Finds, for a test that is gone, a new one on the same matter. It need not check the same. */
import { indexedBy } from '../../../group.ts';
import { lazy, memoised } from '../../../memo.ts';
import type { Suite, Test } from '../../../syntax/tests/facts.ts';
import type { Tracers } from './affected.ts';
import { likeness, MOST_CANDIDATES, share } from './collections.ts';
import type { Pairing } from './pairing.ts';
import { doingsOf, featuresOf, liveChecks, titleWords, wordsOfTitle } from './profile.ts';

const suiteWords = memoised(
  ({ title, parent }: Suite): Set<string> => new Set([...wordsOfTitle(title), ...(parent ? suiteWords(parent) : [])]),
);

/** The test that is found may be given other inputs only if `behaviourChanged`. */
export function replacementsAmong({ added, pairs, places }: Pairing, { base, head }: Tracers) {
  const index = lazy(() => {
    const renamed = pairs.filter(({ isInferred }) => isInferred).map(({ after }) => after);
    const asserts = (test: Test) =>
      liveChecks(head.traceOf(test)).some(({ isVacuous, relation }) => !isVacuous && relation !== 'runs');
    const tests = [...added, ...renamed].filter((test) => test.role === 'test' && asserts(test));
    return {
      byPlace: Map.groupBy(tests, (test) => places.of(test)),
      byWord: indexedBy(tests, titleWords),
      bySuiteWord: indexedBy(tests, (test) => suiteWords(test.suite)),
    };
  });
  return (test: Test, behaviourChanged: boolean): Test | undefined => {
    const { byPlace, byWord, bySuiteWord } = index();
    const was = base.traceOf(test);
    const kept = (other: Test, what: 'calls' | 'values') =>
      share(doingsOf(was)[what], doingsOf(head.traceOf(other))[what]);
    const alike = (other: Test) => likeness(featuresOf(was), featuresOf(head.traceOf(other)));
    const named = (other: Test) => likeness(titleWords(test), titleWords(other));
    const mayDiffer = (other: Test) =>
      behaviourChanged || (doingsOf(was).values.size > 2 && kept(other, 'values') >= 0.6);
    const inPlace = byPlace.get(places.of(test))?.slice(0, MOST_CANDIDATES) ?? [];
    const groups = places.isReshuffled(test) ? [...titleWords(test)].map((word) => byWord.get(word) ?? []) : [];
    const namesakes = groups.sort((a, b) => a.length - b.length).flatMap((group) => group.slice(0, MOST_CANDIDATES));
    const [firstWord = '', ...otherWords] = titleWords(test);
    const isHeir = (other: Test) =>
      otherWords.length > 0 &&
      share(titleWords(test), suiteWords(other.suite)) === 1 &&
      share(titleWords(test), suiteWords(test.suite)) < 1 &&
      kept(other, 'calls') >= 0.3;
    return (
      bySuiteWord.get(firstWord)?.slice(0, MOST_CANDIDATES).find(isHeir) ??
      inPlace.find((other) => mayDiffer(other) && kept(other, 'calls') >= (named(other) >= 0.3 ? 0.2 : 0.5)) ??
      namesakes
        .slice(0, MOST_CANDIDATES * 2)
        .find(
          (other) =>
            mayDiffer(other) && named(other) >= 0.25 && alike(other) >= 0.3 && named(other) + alike(other) >= 0.75,
        )
    );
  };
}
