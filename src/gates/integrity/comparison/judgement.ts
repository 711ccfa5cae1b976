/** Decides, for each check that a test had at base, what became of it. */
import { lazy } from '../../../memo.ts';
import { rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, partsOf } from '../../../syntax/tests/terms.ts';
import { MOST_CANDIDATES, share } from './collections.ts';
import { isCondition } from './conditions.ts';
import { explainLeftovers } from './leftovers.ts';
import { type Fault, gravest, type Loss } from './loss.ts';
import { matchChecks } from './matching.ts';
import { mockFault, producersOf } from './mocking.ts';
import type { Pair } from './pairing.ts';
import { plantingFault } from './planting.ts';
import { doingsOf, expectationOf, liveChecks, subjectOf } from './profile.ts';
import { faultOf, type Firm } from './strictness.ts';

const TYPE_TESTS = /\.(test-d|tst)\.[cm]?tsx?$/;

export interface Outcome extends Pair {
  was: Trace;
  is: Trace;
  losses: Loss[];
  gained: Set<Check>;
  /** It does something else than it did, or it is a table, whose rows may have moved. */
  isEdited: boolean;
}

/** Aegis sees no types, so it cannot match assertions about them. Nor does a stand-in's own check matter much. */
const isAside = ({ site, isIncidental, relation }: Check): boolean =>
  TYPE_TESTS.test(site.program.path) || (isIncidental && relation !== 'runs');

function fallInVisibility({ before, after }: Pair): Fault | undefined {
  if (before.role !== 'test' || after.visibility.rank >= before.visibility.rank) return undefined;
  return { kind: 'uncollected', because: after.visibility.because, cause: after.visibility.site ?? after.site };
}

/** Whether the test does anything else than it did, apart from the calls inside the assertions that it lost. */
function actsOtherwise(was: Trace, is: Trace, losses: readonly Loss[]): boolean {
  const asserted = partsOf(losses.flatMap(({ check }) => [check.subject, check.expected]));
  const [old, current] = [new Set(was.acts.map(keyOf)), new Set(is.acts.map(keyOf))];
  return share(current, old) < 1 || was.acts.some((act) => !current.has(keyOf(act)) && !asserted.has(act));
}

function firmnessOf(trace: Trace): Firm {
  const checks = liveChecks(trace).filter(({ guards, isVacuous }) => !isVacuous && !guards.some(isCondition));
  const texts = lazy(
    () => new Set(checks.flatMap((check) => (rankOf(check) >= 4 ? [...expectationOf(check).values] : []))),
  );
  const first = lazy(() => [...texts()].slice(0, MOST_CANDIDATES));
  return {
    checks,
    acts: trace.acts,
    subjects: new Set(checks.map(({ subject }) => keyOf(subject))),
    plainSubjects: new Set(
      checks.flatMap(({ subject, guards }) => (guards.some(({ kind }) => kind === 'callback') ? [] : keyOf(subject))),
    ),
    expects: (term) =>
      term?.kind === 'literal' &&
      (texts().has(term.value) || (term.type !== 'number' && first().some((text) => text.includes(term.value)))),
  };
}

/** The same answer, from a function that the test did not call before, in place of one that it no longer calls. */
function swappedSubject(before: Check, after: Check, was: Trace, is: Trace): Fault | undefined {
  if (before.written === after.written || before.isIncidental || rankOf(before) < 2) return undefined;
  const [old, current] = [producersOf(before), producersOf(after)];
  const isSwapped =
    old.length > 0 &&
    !old.some((name) => doingsOf(is).words.has(name)) &&
    !current.some((name) => doingsOf(was).words.has(name));
  if (!isSwapped || !current.length) return undefined;
  const { values } = subjectOf(before);
  const keepsInputs = values.size > 0 && share(values, subjectOf(after).values) > 0;
  return {
    kind: 'removed',
    isMild: keepsInputs,
    counterpart: after,
    because: 'it checks the result of another function',
  };
}

export function judgePair(pair: Pair, was: Trace, is: Trace): Outcome {
  const { before: test, after: successor } = pair;
  const losses: Loss[] = [];
  const lose = (check: Check, fault: Fault | undefined) => {
    if (fault)
      losses.push({
        ...fault,
        test,
        check,
        successor,
        isMild: fault.isMild || (fault.kind === 'removed' && isAside(check)),
      });
  };
  const hidden = fallInVisibility(pair);
  if (hidden) {
    for (const check of liveChecks(was)) lose(check, hidden);
    return { ...pair, was, is, losses, gained: new Set(), isEdited: false };
  }

  const asserts = liveChecks(was).some(({ relation }) => relation !== 'runs');
  const matching = matchChecks(
    liveChecks(was),
    is.checks.filter(({ relation }) => !asserts || relation !== 'runs'),
  );
  const firm = firmnessOf(is);
  for (const [before, after] of matching.matches) {
    const faults = [
      after.dormant ? undefined : mockFault(before, after, was, is),
      faultOf(before, after, firm),
      plantingFault(before, after, was, is),
    ];
    lose(before, gravest([...faults, swappedSubject(before, after, was, is)]));
  }
  for (const [check, fault] of explainLeftovers({ ...matching, test, was, is, firm })) lose(check, fault);

  const strangers = losses.flatMap(({ counterpart, kind }) =>
    counterpart && (kind === 'removed' || kind === 'rows-dropped') ? counterpart : [],
  );
  const isEdited =
    losses.length > 1 || losses.some(({ kind }) => kind === 'rows-dropped' || actsOtherwise(was, is, losses));
  return { ...pair, was, is, losses, isEdited, gained: new Set([...matching.gained, ...strangers]) };
}
