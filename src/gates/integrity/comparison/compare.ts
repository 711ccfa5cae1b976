/** Asks of a whole change: is everything that was checked still checked, as strictly, by a test that still runs? */
import type { Change } from '../../../change/change.ts';
import { lazy } from '../../../memo.ts';
import { claimKey } from '../../../syntax/tests/assertions/strength.ts';
import { outlineOf } from '../../../syntax/tests/collect/outline.ts';
import type { Check, Test } from '../../../syntax/tests/facts.ts';
import { keyOfAll } from '../../../syntax/tests/terms.ts';
import { Tracer } from '../../../syntax/tests/trace/tracer.ts';
import { type Affected, affectedIn, type Tracers } from './affected.ts';
import { groupBy, share } from './collections.ts';
import { Cover, type Offer } from './cover.ts';
import { Excuses } from './excuses.ts';
import { isPrecondition, judgePair, type Outcome } from './judgement.ts';
import { TestLibrary } from './library.ts';
import { isGrave, type Loss } from './loss.ts';
import { areRelated } from './matching.ts';
import { pairTests } from './pairing.ts';
import { doingsOf, liveChecks } from './profile.ts';
import { sourceChangeOf } from './source-change.ts';
import type { TestFile } from './test-files.ts';

export interface Comparison {
  losses: Loss[];
  /** Tests that are new at head. */
  added: Test[];
  tracers: Tracers;
  /** How many tests of the base the change could have affected. */
  compared: number;
}

export async function compareTests(change: Change, files: readonly TestFile[]): Promise<Comparison> {
  const libraries = {
    base: new TestLibrary(files.flatMap(({ before }) => before ?? [])),
    head: new TestLibrary(files.flatMap(({ after }) => after ?? [])),
  };
  const fileOf = new Map(files.flatMap((file) => [file.before, file.after].map((program) => [program, file] as const)));
  const excuses = lazy(
    async () => new Excuses(await sourceChangeOf(change), (test) => fileOf.get(test.site.program)?.after),
  );
  const attempt = async (): Promise<Comparison> => {
    const tracers = { base: new Tracer(libraries.base), head: new Tracer(libraries.head) };
    const found = findLosses(files, (test) => fileOf.get(test.site.program)?.file.path ?? '', tracers);
    return found.losses.some(isGrave) ? { ...found, losses: excused(found.losses, await excuses(), tracers) } : found;
  };
  const first = await attempt();
  if (!first.losses.some(isGrave)) return first;
  // What seems lost may have gone into a helper in a file that the change leaves alone.
  const fetched = await Promise.all([libraries.base.fetchWanted(change.base), libraries.head.fetchWanted(change.head)]);
  return fetched.includes(true) ? attempt() : first;
}

function findLosses(files: readonly TestFile[], pathOf: (test: Test) => string, tracers: Tracers): Comparison {
  const affected = files.map((file) => affectedIn(file, tracers));
  const before = affected.flatMap((one) => one.before);
  const { pairs, gone, added } = pairTests(
    before,
    affected.flatMap((one) => one.after),
    pathOf,
    tracers,
  );
  const outcomes = pairs.map((pair) =>
    judgePair(pair, tracers.base.traceOf(pair.before), tracers.head.traceOf(pair.after)),
  );
  const offersOf = (test: Test, checks?: Iterable<Check>): Offer[] => {
    const trace = tracers.head.traceOf(test);
    return [...(checks ?? liveChecks(trace))]
      .filter(({ isVacuous }) => !isVacuous)
      .map((check) => ({ check, test, trace }));
  };
  const cover = new Cover(() => [
    ...outcomes.flatMap(({ after, gained, isInferred }) =>
      after.role === 'helper' ? [] : offersOf(after, isInferred ? undefined : gained),
    ),
    ...added.flatMap((test) => (test.role === 'helper' ? [] : offersOf(test))),
  ]);
  const isCovered = ({ check, test }: Pick<Loss, 'check' | 'test'>) =>
    cover.find(
      check,
      (offer) =>
        offer.test.visibility.rank >= test.visibility.rank &&
        offer.trace.mocks.length <= tracers.base.traceOf(test).mocks.length + 8 &&
        offer.check.guards.filter(({ kind }) => kind === 'skip').length <= check.guards.length,
    ) !== undefined;

  const duplicates = duplicatesAmong(files, affected, outcomes, tracers);
  const demoted = demotions(added, outcomes, tracers);
  const deletions = gone.flatMap((test): Loss[] => {
    const trace = tracers.base.traceOf(test);
    if (test.role === 'helper' || (test.role === 'setup' && !trace.helpers.size)) return [];
    const checks = liveChecks(trace).filter(({ isIncidental }) => !isIncidental);
    const essential = checks.some((check) => !isPrecondition(check))
      ? checks.filter((check) => !isPrecondition(check))
      : checks;
    const uncovered = essential.filter((check) => !isCovered({ check, test }));
    if (!uncovered.length || duplicates(test, pathOf(test))) return [];
    const successor = demoted(test);
    const fault = successor
      ? ({ kind: 'uncollected', successor, because: 'it is no longer marked or named as a test' } as const)
      : ({ kind: 'deleted' } as const);
    return uncovered.map((check) => ({ ...fault, test, check }));
  });

  const judged = new Set(
    outcomes.flatMap(({ before, was }) =>
      before.role === 'test'
        ? was.checks.filter(({ isIncidental }) => !isIncidental).map(({ site }) => site.span.end + site.program.path)
        : [],
    ),
  );
  const edits = outcomes
    .flatMap(({ losses }) => losses)
    .filter(({ test, check }) => test.role !== 'helper' || !judged.has(check.site.span.end + check.site.program.path))
    .filter((loss) => !isGrave(loss) || loss.kind === 'mocked' || !isCovered(loss));
  return {
    losses: [...deletions, ...edits],
    added,
    tracers,
    compared: before.filter(({ role }) => role === 'test').length,
  };
}

/** Finds the function that a test has become, if no test calls it. */
function demotions(
  added: readonly Test[],
  outcomes: readonly Outcome[],
  { head }: Tracers,
): (test: Test) => Test | undefined {
  const index = lazy(() => {
    const callers = [...added, ...outcomes.map(({ after }) => after)].filter(({ role }) => role !== 'helper');
    const called = new Set(callers.flatMap((test) => [...head.traceOf(test).helpers]));
    return groupBy(
      added.filter(({ role, name }) => role === 'helper' && !called.has(name)),
      ({ name, routine }) => [name, keyOfAll(routine.body)],
    );
  });
  return ({ name, routine }) => (index().get(name) ?? index().get(keyOfAll(routine.body)))?.[0];
}

/** Says whether another test in the same file already does and checks all that a test did. */
function duplicatesAmong(
  files: readonly TestFile[],
  affected: readonly Affected[],
  outcomes: readonly Outcome[],
  tracers: Tracers,
) {
  const kept = groupBy(outcomes, ({ after }) => [after.site.program.path]);
  const byPath = new Map(
    files.map(({ file, after }, index) => [
      file.path,
      lazy(() => {
        const bystanders =
          after && outlineOf(after)
            ? (affected[index]?.bystanders ?? []).flatMap((one) => ('node' in one ? one.open().tests : one))
            : [];
        const tests = [...bystanders, ...(kept.get(file.path) ?? []).map(({ after }) => after)].filter(
          ({ role }) => role === 'test',
        );
        return groupBy(tests, (test) => new Set(liveChecks(tracers.head.traceOf(test)).map(claimKey)));
      }),
    ]),
  );
  return (test: Test, path: string): boolean => {
    const was = tracers.base.traceOf(test);
    const keys = liveChecks(was).map(claimKey);
    const [candidates = []] = keys
      .map((key) => byPath.get(path)?.().get(key) ?? [])
      .sort((a, b) => a.length - b.length);
    return candidates.slice(0, 8).some((other) => {
      const is = tracers.head.traceOf(other);
      const sameSetting =
        keyOfAll(other.suite.setup) === keyOfAll(test.suite.setup) &&
        keyOfAll(other.routine.decorators) === keyOfAll(test.routine.decorators);
      return (
        sameSetting &&
        share(new Set(keys), new Set(liveChecks(is).map(claimKey))) === 1 &&
        keyOfAll(other.routine.body) === keyOfAll(test.routine.body) &&
        share(doingsOf(was).values, doingsOf(is).values) === 1
      );
    });
  };
}

function excused(losses: readonly Loss[], excuses: Excuses, { base, head }: Tracers): Loss[] {
  const byTest = groupBy(losses, ({ test }) => [test]);
  return [...byTest].flatMap(([test, own]) => {
    const was = base.traceOf(test);
    const lostItsText = own.some(({ kind, check }) => kind === 'deleted' && excuses.lostItsText(check));
    if (own[0]?.kind === 'deleted' && excuses.lostItsSubject(test, was)) return [];
    return own.flatMap((loss): Loss | Loss[] => {
      const { kind, check, counterpart, successor } = loss;
      if (kind === 'deleted' && lostItsText)
        return { ...loss, isMild: true, because: 'text that it used is gone from the source too' };
      if (kind !== 'removed' && kind !== 'rows-dropped' && kind !== 'deleted') return loss;
      if (excuses.checkLostItsSubject(test, was, check, successor && head.traceOf(successor))) return [];
      if (
        counterpart &&
        (excuses.followsSource(check, counterpart) ||
          (areRelated(check, counterpart) && !excuses.hasSourceChanged && false))
      )
        return { ...loss, kind: 'changed', because: 'it was rewritten along with the source' };
      return excuses.lostItsText(check)
        ? { ...loss, isMild: true, because: 'text that it used is gone from the source too' }
        : loss;
    });
  });
}
