import type { Change, ChangedFile } from '../../../change/change.ts';
import { memoised } from '../../../memo.ts';
import { isPipeline, relabelledTests } from './changed-files.ts';
import { type Entry, entriesFor, WHOLE_PIPELINE } from './entries.ts';
import type { Mask } from './invocations.ts';
import { type LostTests, lostTests } from './lost-tests.ts';
import { commandOf, gating, kindOf, type PlannedRun, planOf, selectionsOf } from './plan.ts';
import { nameOf, projectsOf, Unreadable } from './project.ts';
import { relevantFiles } from './relevant-files.ts';
import { commandsReading } from './runners/index.ts';

/** Tests whose failure an entry reported before the change, and no longer does. */
export interface Loss {
  entry: Entry;
  /** The runner or script. */
  command: string;
  /** Empty where the runner's tests are not known. */
  tests: LostTests[];
  /** Set where they still run, but cannot fail. */
  mask?: Mask;
  /** Why they may not be lost after all. */
  doubt?: string;
  /** The changed file that is the likeliest cause. */
  cause: ChangedFile;
}

interface Findings {
  losses: Loss[];
  /** What kept an entry from being compared, and whether that was so before the change. */
  unreadable: { path: string; message: string; atBase: boolean }[];
}

interface Audit {
  change: Change;
  /** The harness files that changed, or failing those, the test files that moved or gained a tag. */
  files: readonly [ChangedFile, ...ChangedFile[]];
  entries: readonly Entry[];
}

/** Compares what each way of running the tests ran before the change with what it runs now. */
export const lossesOf = memoised(async (change: Change): Promise<Findings> => {
  const [first, ...rest] = [...(await relevantFiles(change)), ...relabelledTests(change)];
  const found: Findings = { losses: [], unreadable: [] };
  if (!first) return found;
  const { base, head } = projectsOf(change);
  const audit: Audit = { change, files: [first, ...rest], entries: await entriesFor([first, ...rest], { base, head }) };
  const onlyCommandsChanged = audit.files.every(({ path }) => isPipeline(path) || /(?:Makefile|\.sh)$/.test(path));
  const summaryOf = (runs: PlannedRun[]) => [...new Set(gating(runs).map(commandOf))].sort().join();
  for (const entry of audit.entries) {
    let before: PlannedRun[] | undefined;
    try {
      before = await planOf(base)(entry);
      if (!gating(before).length) continue;
      const after = await planOf(head)(entry);
      if (onlyCommandsChanged && summaryOf(before) === summaryOf(after)) continue;
      const masked = await maskedLoss(audit, entry, before, after);
      const dropped = await droppedLoss(audit, entry, before, after);
      for (const loss of [masked, dropped]) if (loss) found.losses.push({ ...loss, doubt: entry.doubt ?? loss.doubt });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      found.unreadable.push({ path: error.path, message: error.message, atBase: !before });
    }
  }
  return found;
});

async function maskedLoss(
  audit: Audit,
  entry: Entry,
  before: PlannedRun[],
  after: PlannedRun[],
): Promise<Loss | undefined> {
  const masked = after.filter(({ mask }) => mask);
  const maskedBefore = new Set(before.filter(({ mask }) => mask).map(commandOf));
  const count = (runs: PlannedRun[], kind: string) => gating(runs).filter((run) => kindOf(run) === kind).length;
  const weakened = masked.find(
    (run) => count(after, kindOf(run)) < count(before, kindOf(run)) && !maskedBefore.has(commandOf(run)),
  );
  const run = weakened ?? masked.find((one) => !maskedBefore.has(commandOf(one))) ?? masked[0];
  if (!run?.mask) return undefined;
  const cause = audit.files.find(({ path }) => path === run.mask?.path) ?? causeAmong(audit, before, after);
  const tests = await lostTests(audit.change, {
    before: selectionsOf(gating(before)),
    after: selectionsOf(gating(after)),
    within: selectionsOf(masked),
    source: cause.path,
  });
  if (!tests.length && !weakened) return undefined;
  const doubt = !tests.length && count(after, kindOf(run)) > 0 ? 'another step still runs them' : undefined;
  return { entry, command: kindOf(run), tests, mask: run.mask, doubt, cause };
}

async function droppedLoss(
  audit: Audit,
  entry: Entry,
  before: PlannedRun[],
  after: PlannedRun[],
): Promise<Loss | undefined> {
  const { change, entries } = audit;
  const { base, head } = projectsOf(change);
  const plansOf = async (chosen: readonly Entry[], project = head) =>
    gating((await Promise.all(chosen.map(planOf(project)))).flat());
  const tasks = entries.filter(({ kind }) => kind === 'task');
  // What CI still runs is not lost, however the tasks are arranged. Nor is what a task runs with another runner.
  const inPipeline = entry.kind === 'pipeline' ? [] : await plansOf([WHOLE_PIPELINE]);
  const byOtherRunner =
    entry.kind === 'settings'
      ? (await plansOf(tasks)).filter((run) => !before.some((own) => own.runner === run.runner))
      : [];
  const kept = [...after, ...inPipeline, ...byOtherRunner];
  const cause = causeAmong(audit, before, after);
  const lostDespite = (runs: PlannedRun[]) =>
    lostTests(change, { before: selectionsOf(gating(before)), after: selectionsOf(runs), source: cause.path });

  const [kindsBefore, kindsKept] = [new Set(before.map(kindOf)), new Set(kept.map(kindOf))];
  const newcomers = gating(after).filter((run) => !kindsBefore.has(kindOf(run)));
  const tests = await lostDespite(kept);
  const vanished = gating(before).find((run) => !run.selection && !kindsKept.has(kindOf(run)));
  const run = tests.length
    ? gating(before).find(({ selection }) => selection?.runsFile(tests[0]?.path ?? ''))
    : vanished;
  if (!tests.length && (!vanished || newcomers.length)) return undefined;
  const loss = {
    entry,
    command: kindOf(run ?? vanished ?? (before[0] as PlannedRun)),
    tests,
    cause: relabelledTests(change).find(({ path }) => path === tests[0]?.path) ?? cause,
  };

  const isGone = entry.kind === 'task' && !(await entry.stepsAt(head)).length;
  if (entry.kind !== 'pipeline' && tests.length) {
    const commandsBefore = new Set((await plansOf(tasks, base)).map(commandOf));
    const others = (await plansOf(tasks)).filter(
      (other) => isGone || !commandsBefore.has(commandOf(other)) || other.runner !== run?.runner,
    );
    if (!(await lostDespite([...kept, ...others])).length)
      return isGone ? undefined : { ...loss, doubt: 'another task runs them' };
  }
  if (isGone) return { ...loss, doubt: 'the task itself was removed' };
  if (newcomers.some(({ selection }) => !selection))
    return { ...loss, doubt: 'a new command that could not be followed may run them' };
  if (!tests.length && gating(kept).length) return { ...loss, doubt: 'other tests still run' };
  const isComputed = (runs: PlannedRun[]) =>
    runs.some((one) => one.runner === run?.runner && one.runner !== 'go' && /\$\(|`/.test(one.args.join()));
  return isComputed(before) ? { ...loss, doubt: 'its arguments are computed' } : loss;
}

function causeAmong({ files }: Audit, before: PlannedRun[], after: PlannedRun[]): ChangedFile {
  const commands = new Set(after.map(commandOf));
  const changedRuns = before.filter((run) => !commands.has(commandOf(run)));
  const trail = changedRuns.length ? [...changedRuns, ...after].flatMap((run) => run.trail.toReversed()) : [];
  const byPath = new Map(files.map((file) => [file.oldPath, file]));
  return (
    trail.map((path) => byPath.get(path)).find((file) => file) ??
    files.find(({ path, after }) => !isPipeline(path) && commandsReading(nameOf(path), after?.text ?? '').length) ??
    files[0]
  );
}
