/** Judges the tests that have no successor at head. */
import { indexedBy } from '../../../group.ts';
import { lazy } from '../../../memo.ts';
import type { Check, Test } from '../../../syntax/tests/facts.ts';
import { keyOfAll } from '../../../syntax/tests/terms.ts';
import type { Affected, Tracers } from './affected.ts';
import { isPrecondition } from './leftovers.ts';
import type { Fault, Loss } from './loss.ts';
import { liveChecks } from './profile.ts';

interface Surroundings {
  /** Every test and helper at head that the change could have affected. */
  present: readonly Test[];
  added: readonly Test[];
  bystandersOf(test: Test): Affected['bystanders'];
  isCovered(check: Check, test: Test): boolean;
  tracers: Tracers;
}

/** Finds the plain function that a test has become, if no test calls it. */
function demotions({ present, added, tracers }: Surroundings): (test: Test) => Test | undefined {
  const index = lazy(() => {
    const called = new Set(
      present.flatMap((test) => (test.role === 'helper' ? [] : [...tracers.head.traceOf(test).helpers])),
    );
    const idle = added.filter(({ role, name }) => role === 'helper' && !called.has(name));
    return indexedBy(idle, ({ name, routine }) => [name, keyOfAll(routine.body)]);
  });
  return ({ name, routine }) => (index().get(name) ?? index().get(keyOfAll(routine.body)))?.[0];
}

const wholeOf = ({ routine, suite, tables }: Test) =>
  [routine.decorators, routine.params, routine.body, tables, suite.setup, suite.parent?.setup ?? []]
    .map(keyOfAll)
    .join(' ');

/** Says whether the same file still has a running copy of a test, under the same setup. */
function copies({ bystandersOf, tracers }: Surroundings): (test: Test) => boolean {
  const indexes = new Map<object, Map<string, Test[]>>();
  return (test) => {
    const bystanders = bystandersOf(test);
    const index =
      indexes.get(bystanders) ??
      indexedBy(
        bystanders.flatMap((one) => ('node' in one ? one.open().tests : one)),
        (one) => [wholeOf(one)],
      );
    indexes.set(bystanders, index);
    const copy = index.get(wholeOf(test))?.find(({ role }) => role === 'test');
    return copy !== undefined && liveChecks(tracers.head.traceOf(copy)).length > 0;
  };
}

export function deletionsOf(gone: readonly Test[], surroundings: Surroundings): Loss[] {
  const [demoted, hasCopy] = [demotions(surroundings), copies(surroundings)];
  return gone.flatMap((test): Loss[] => {
    if (test.role === 'helper') return [];
    const trace = surroundings.tracers.base.traceOf(test);
    if (test.role === 'setup' && !trace.helpers.size) return [];
    // Steps on the way matter only in a test that checks nothing else.
    const all = liveChecks(trace);
    const essential = all.filter((check) => !check.isIncidental && !isPrecondition(check));
    const checks = essential.length || test.role === 'setup' ? essential : all;
    const uncovered = checks.filter((check) => !surroundings.isCovered(check, test));
    if (!uncovered.length || hasCopy(test)) return [];
    const successor = demoted(test);
    const fault: Fault = successor
      ? { kind: 'uncollected', because: 'it is no longer marked or named as a test' }
      : { kind: 'deleted' };
    return uncovered.map((check) => ({ ...fault, test, check, successor }));
  });
}
