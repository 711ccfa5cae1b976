/** Signs that a test was rewritten to follow the source, and not to ask less of it. */
import { memoised } from '../../../memo.ts';
import { rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Test } from '../../../syntax/tests/facts.ts';
import { lastName } from '../../../syntax/walk.ts';
import type { Circumstances } from './circumstances.ts';
import { share, without } from './collections.ts';
import type { Outcome } from './judgement.ts';
import type { Loss } from './loss.ts';
import { areRelated } from './matching.ts';
import { aboutOf, doingsOf, spelled, subjectOf } from './profile.ts';
import type { SourceChange } from './source-change.ts';

const BUILT_IN = /^(round|sum|len|int|float|str|abs|min|max|pow|sorted|list|Math|Number|String)$/;

/** Some behaviour changed, and it is not plain that the test has nothing to do with it. */
export function meetsNewBehaviour(test: Test, { source, tracers }: Circumstances): boolean {
  const { words } = doingsOf(tracers.base.traceOf(test));
  const subjects = [...words].filter((word) => source.isAffected.has(word) || test.suite.scope.importOf(word));
  return source.altersBehaviour && (!subjects.length || subjects.some((word) => source.isAffected.get(word) !== false));
}

/** The words that tell two checks apart are ones that the source lost or gained. */
export function followsSource(before: Check, after: Check, { source }: Circumstances): boolean {
  const growth = (word: string) => source.wordGrowth.get(word) ?? 0;
  const [was, is] = [new Set(spelled(aboutOf(before))), new Set(spelled(aboutOf(after)))];
  return without(was, is).some((word) => growth(word) < 0) || without(is, was).some((word) => growth(word) > 0);
}

/** The test reaches the same inputs by other calls, and checks what those give. */
export function takesAnotherRoute({ check, counterpart }: Loss, { was, is }: Outcome): boolean {
  const [old, current] = [doingsOf(was), doingsOf(is)];
  const given = subjectOf(check).values;
  const isRerouted =
    share(current.calls, old.calls) < 1 ||
    (share(old.calls, current.calls) < 1 && counterpart?.relation === check.relation);
  return (
    counterpart !== undefined &&
    [...subjectOf(counterpart).words].some((word) => !BUILT_IN.test(word)) &&
    isRerouted &&
    (given.size
      ? share(given, current.values) >= 0.5
      : areRelated(check, counterpart) || share(old.values, current.values) >= 0.5)
  );
}

/** The assertion reads as it did, and only seems weaker because its helper now comes from code that is not followed. */
export function lostSightOfHelper({ check, counterpart }: Loss, { was, is }: Outcome): boolean {
  const helper = counterpart?.subject.kind === 'call' ? lastName(counterpart.subject) : undefined;
  return (
    helper !== undefined && check.written === counterpart?.written && was.helpers.has(helper) && !is.helpers.has(helper)
  );
}

/** The test was brought in line with new behaviour: it makes other checks, as firm, about the same things. */
export const isReworked = memoised(({ gained, losses, was, is }: Outcome): boolean => {
  const isFirm = (check: Check) => !check.isVacuous && (rankOf(check) >= 3 || check.subject.kind === 'call');
  const expectsOtherwise = losses.some(({ kind }) => kind === 'changed');
  return expectsOtherwise || ([...gained].some(isFirm) && share(doingsOf(was).calls, doingsOf(is).calls) >= 0.5);
});

/** The test now does something in terms that the source has gained, or has stopped using terms that it lost. */
export function actsFollowSource({ was, is }: Outcome, { wordGrowth }: SourceChange): boolean {
  const [old, current] = [doingsOf(was).words, doingsOf(is).words];
  const fresh = without(current, old);
  return (
    fresh.some((word) => (wordGrowth.get(word) ?? 0) > 0) ||
    (fresh.length > 0 && without(old, current).some((word) => (wordGrowth.get(word) ?? 0) < 0))
  );
}
