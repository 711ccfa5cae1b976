/** Finds each test of the base at head, wherever it moved and whatever it is now called. */
import { indexedBy } from '../../../group.ts';
import { memoised } from '../../../memo.ts';
import type { Suite, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOfAll } from '../../../syntax/tests/terms.ts';
import type { Tracers } from './affected.ts';
import { likeness, MOST_CANDIDATES, pairOff, share } from './collections.ts';
import { type Places, placesOf } from './places.ts';
import { doingsOf, featuresOf, liveChecks, titleWords } from './profile.ts';

export interface Pair {
  before: Test;
  after: Test;
  /** Matched by what it does, and not by its name or text. */
  isInferred: boolean;
}

export interface Pairing {
  pairs: Pair[];
  gone: Test[];
  added: Test[];
  places: Places;
}

const titlesOf = (suite: Suite | undefined): string => (suite ? `${titlesOf(suite.parent)}/${suite.title}` : '');

const codeOf = memoised(({ routine, tables }: Test) =>
  routine.body.length ? `${keyOfAll(routine.body)} ${keyOfAll(tables)}` : undefined,
);

/** `pathOf` gives a file's path at head, so that a renamed file is one file. */
export function pairTests(
  before: readonly Test[],
  after: readonly Test[],
  pathOf: (test: Test) => string,
  tracers: Tracers,
): Pairing {
  const [left, right] = [new Set(before), new Set(after)];
  const place = (test: Test) => `${pathOf(test)} ${titlesOf(test.suite)} ${test.name}`;
  const ofTests = (key: (test: Test) => string | undefined) => (test: Test) =>
    test.role === 'test' ? key(test) : undefined;
  const areAlike = (a: Test, b: Test) =>
    likeness(featuresOf(tracers.base.traceOf(a)), featuresOf(tracers.head.traceOf(b))) >= 0.5;
  const writtenIn = (trace: Trace) => new Set(liveChecks(trace).map(({ written }) => written));
  const assertsSame = (a: Test, b: Test) =>
    likeness(writtenIn(tracers.base.traceOf(a)), writtenIn(tracers.head.traceOf(b))) >= 0.5;
  const certain = [
    pairOff(left, right, (test) => `${test.role} ${place(test)} ${codeOf(test)}`),
    pairOff(
      left,
      right,
      ofTests((test) => `${test.name} ${codeOf(test)}`),
    ),
    pairOff(left, right, (test) => `${test.role} ${place(test)}`),
    pairOff(left, right, ofTests(codeOf)),

    pairOff(left, right, (test) => `${test.role} ${pathOf(test)} ${test.name}`, areAlike),
    pairOff(
      left,
      right,
      (test) => (test.role === 'setup' ? undefined : `${test.role} ${test.name}`),
      (a, b) => areAlike(a, b) || (pathOf(a) !== pathOf(b) && assertsSame(a, b)),
    ),
  ].flat();
  const moved = certain.filter(([a, b]) => pathOf(a) !== pathOf(b) || a.name !== b.name);
  const places = placesOf([...left, ...right, ...moved.flat()], [...left, ...moved.map(([test]) => test)], pathOf);
  const pairs = [
    ...certain.map(([before, after]) => ({ before, after, isInferred: false })),
    ...pairAlike(left, right, places, tracers).map(([before, after]) => ({ before, after, isInferred: true })),
  ];
  return { pairs, gone: [...left], added: [...right], places };
}

/** A renamed test must keep its inputs, or most of its title. A like test with other inputs is another test. */
function resemblance(before: Test, after: Test, places: Places, { base, head }: Tracers): number {
  const [old, current] = [base.traceOf(before), head.traceOf(after)];
  const features = likeness(featuresOf(old), featuresOf(current));
  const kept = share(featuresOf(old), featuresOf(current));
  const title = likeness(titleWords(before), titleWords(after));
  const inputs = share(doingsOf(old).values, doingsOf(current).values);
  const isExtended =
    titleWords(before).size > 2 &&
    after.name.startsWith(before.name) &&
    titlesOf(before.suite) === titlesOf(after.suite);
  const isLike =
    (inputs >= 0.8 && kept >= 0.7) || (title >= 0.5 && kept >= 0.6) || ((title >= 0.75 || isExtended) && kept >= 0.4);
  const isExpected = isExtended || places.of(before) === places.of(after) || places.isReshuffled(before);
  const isSame = isExpected ? isLike : kept === 1 || (title === 1 && kept >= 0.8);
  return isSame ? features + title / 2 : 0;
}

function pairAlike(left: Set<Test>, right: Set<Test>, places: Places, tracers: Tracers): [Test, Test][] {
  const gone = [...left].filter(({ role }) => role === 'test');
  if (!gone.length) return [];
  const byFeature = indexedBy(
    [...right].filter(({ role }) => role === 'test'),
    (test) => featuresOf(tracers.head.traceOf(test)),
  );
  const scored = gone.flatMap((before) => {
    const groups = [...featuresOf(tracers.base.traceOf(before))].map((feature) => byFeature.get(feature) ?? []);
    const rarest = groups
      .filter(({ length }) => length)
      .sort((a, b) => a.length - b.length)
      .slice(0, MOST_CANDIDATES);
    const candidates = [...new Set(rarest.flatMap((group) => group.slice(0, MOST_CANDIDATES)))].slice(
      0,
      MOST_CANDIDATES,
    );
    return candidates.map((after) => ({ before, after, score: resemblance(before, after, places, tracers) }));
  });
  const pairs: [Test, Test][] = [];
  for (const { before, after, score } of scored.sort((a, b) => b.score - a.score)) {
    if (!score || !left.has(before) || !right.delete(after)) continue;
    left.delete(before);
    pairs.push([before, after]);
  }
  return pairs;
}
