/** Asks of a whole change: is everything that was checked still checked, as strictly, by a test that still runs? */
import type { Change } from '../../../change/change.ts';
import { lazy } from '../../../memo.ts';
import type { Check, Test } from '../../../syntax/tests/facts.ts';
import { vocabularyOf } from '../../../syntax/tests/terms.ts';
import { Tracer } from '../../../syntax/tests/trace/tracer.ts';
import { affectedIn, type Tracers } from './affected.ts';
import { Cover, type Offer } from './cover.ts';
import { deletionsOf } from './deletions.ts';
import { excused } from './excuses.ts';
import { withFeaturesChecked } from './features.ts';
import { withInheritedVisibility } from './inheritance.ts';
import { judgePair, type Outcome } from './judgement.ts';
import { repointsImport, TestLibrary } from './library.ts';
import { isGrave, type Loss } from './loss.ts';
import { pairTests } from './pairing.ts';
import { liveChecks } from './profile.ts';
import { replacementsAmong } from './replacements.ts';
import { easedConstants, usersOf } from './shared-values.ts';
import { type SourceChange, sourceChangeOf } from './source-change.ts';
import type { TestFile } from './test-files.ts';

export interface Comparison {
  losses: Loss[];
  /** Tests that are new at head. */
  added: Test[];
  tracers: Tracers;
  /** How many tests of the base the change could have affected. */
  compared: number;
}

export async function compareTests(change: Change, changed: readonly TestFile[]): Promise<Comparison> {
  const shared = easedConstants(changed);
  const files = changed.concat(await usersOf(shared, change));
  const base = new TestLibrary(files.flatMap(({ before }) => before ?? []));
  const head = new TestLibrary(files.flatMap(({ after }) => after ?? []));
  const source = lazy(() => sourceChangeOf(change));
  const attempt = async () => {
    const found = await compare(files, shared, { base: new Tracer(base), head: new Tracer(head) }, source);
    return { ...found, losses: await Promise.all(found.losses.map((loss) => withFeaturesChecked(loss, change.head))) };
  };
  const first = await attempt();
  if (!first.losses.some(isGrave) && !changed.some(repointsImport)) return first;
  // What seems lost may have gone into a helper in a file that the change leaves alone.
  const fetched = await Promise.all([base.fetchWanted(change.base), head.fetchWanted(change.head)]);
  return fetched.includes(true) ? attempt() : first;
}

async function compare(
  files: readonly TestFile[],
  shared: ReadonlySet<string>,
  tracers: Tracers,
  source: () => Promise<SourceChange>,
): Promise<Comparison> {
  const affected = files.map((file) => ({ ...file, tests: affectedIn(file, tracers, shared) }));
  const byProgram = new Map(
    affected.flatMap((file) => [file.before, file.after].map((program) => [program, file] as const)),
  );
  const fileOf = (test: Test) => byProgram.get(test.site.program);
  const pathOf = (test: Test) => fileOf(test)?.file.path ?? '';
  const [before, present] = [
    affected.flatMap(({ tests }) => tests.before),
    withInheritedVisibility(affected.flatMap(({ tests }) => tests.after)),
  ];

  const pairing = pairTests(before, present, pathOf, tracers);
  const { pairs, gone, added, places } = pairing;
  const outcomes = pairs.map((pair) =>
    judgePair(pair, tracers.base.traceOf(pair.before), tracers.head.traceOf(pair.after)),
  );
  const offers = lazy(() => offersOf(outcomes, added, tracers.head));
  const cover = new Cover(offers);
  const filled = lazy(() => new Set(added.map(places.of)));
  const isRewritten = (test: Test) =>
    test.role !== 'test' || places.isReshuffled(test) || filled().has(places.of(test));
  const isCovered = (check: Check, test: Test) =>
    cover.holds(check, test, tracers.base.traceOf(test), isRewritten(test) ? 'loosely' : 'exactly');
  const losses = [
    ...deletionsOf(gone, {
      present,
      added,
      isCovered,
      tracers,
      bystandersOf: (test) => fileOf(test)?.tests.bystanders ?? [],
    }),
    ...editsOf(outcomes, cover),
  ];
  const comparison = { losses, added, tracers, compared: before.filter(({ role }) => role === 'test').length };
  if (!losses.some((loss) => isGrave(loss) || loss.kind === 'removed')) return comparison;

  const growing = new Set(added.filter(({ role }) => role === 'test').map(pathOf));
  const circumstances = {
    source: await source(),
    tracers,
    outcomes: new Map(outcomes.map((outcome) => [outcome.before, outcome])),
    headOf: (test: Test) => fileOf(test)?.after,
    gainsTests: (test: Test) => growing.has(pathOf(test)),
    replacementOf: replacementsAmong(pairing, tracers),
    newInputs: lazy(
      () =>
        vocabularyOf(
          offers().flatMap(({ check }) => [check.subject, ...check.rows]),
          100_000,
        ).values,
    ),
  };
  return { ...comparison, losses: excused(losses, circumstances) };
}

/** The checks that are new at head. A helper's count where a test calls it. */
function offersOf(outcomes: readonly Outcome[], added: readonly Test[], tracer: Tracer): Offer[] {
  const offered = (test: Test, checks?: Iterable<Check>): Offer[] => {
    if (test.role === 'helper') return [];
    const trace = tracer.traceOf(test);
    return [...(checks ?? liveChecks(trace))]
      .filter(({ isVacuous }) => !isVacuous)
      .map((check) => ({ check, test, trace }));
  };
  return [
    ...outcomes.flatMap(({ after, gained, isInferred }) => offered(after, isInferred ? undefined : gained)),
    ...added.flatMap((test) => offered(test)),
  ];
}

/** The losses within tests that are still there, less those made good elsewhere. */
function editsOf(outcomes: readonly Outcome[], cover: Cover): Loss[] {
  const placeOf = ({ site }: Check) => `${site.span.end} ${site.program.path}`;
  const tests = outcomes.filter(({ before }) => before.role === 'test');
  // A helper's assertion is best judged with the values that a test gives it.
  const judged = lazy(
    () => new Set(tests.flatMap(({ was }) => was.checks.filter((check) => !check.isIncidental).map(placeOf))),
  );
  return outcomes.flatMap(({ losses, was, isEdited }) =>
    losses.filter((loss) => {
      const { test, check, kind } = loss;
      if (test.role === 'helper' && (!test.suite.scope.isTestCode || judged().has(placeOf(check)))) return false;
      // A check that was put out of action where it stands has not moved.
      const mayHaveMoved = kind === 'removed' || kind === 'rows-dropped' || kind === 'weakened';
      return !mayHaveMoved || !cover.holds(check, test, was, isEdited ? 'loosely' : 'exactly');
    }),
  );
}
