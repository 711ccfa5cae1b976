import { memoised } from '../../../memo.ts';
import { withinAllowance } from './allowance.ts';
import { type Audit, likeliestCause, type Loss, type Plans } from './audit.ts';
import { relabelledTests } from './changed-files.ts';
import { WHOLE_PIPELINE } from './entries.ts';
import { lostTests } from './lost-tests.ts';
import { commandOf, gating, kindOf, type PlannedRun, planOf, selectionsOf } from './plan.ts';
import { type Project, projectsOf } from './project.ts';

/** The tests that an entry no longer runs. */
export async function droppedLoss(audit: Audit, plans: Plans): Promise<Loss | undefined> {
  const { change } = audit;
  const { entry, after } = plans;
  const before = gating(plans.before);
  const kept = [...after, ...(await standIns(audit, plans))];
  const cause = likeliestCause(audit, plans);
  const lostDespite = (runs: readonly PlannedRun[]) =>
    lostTests(change, { before: selectionsOf(before), after: selectionsOf(runs), source: cause.path });

  const tests = await lostDespite(kept);
  const lostPath = tests[0]?.path;
  const [kindsBefore, kindsKept] = [new Set(plans.before.map(kindOf)), new Set(kept.map(kindOf))];
  const newcomers = gating(after).filter((run) => !kindsBefore.has(kindOf(run)));
  // Where its tests are not known, a runner is lost only if it is gone and no other has come.
  const run = lostPath
    ? (withinAllowance(cause.path, before, (one) => (one.selection?.runsFile(lostPath) ? one : []))[0] ?? before[0])
    : before.find((one) => !one.selection && !kindsKept.has(kindOf(one)) && !newcomers.length);
  if (!run) return undefined;
  const loss = {
    entry,
    command: kindOf(run),
    tests,
    cause: relabelledTests(change).find(({ path }) => path === lostPath) ?? cause,
  };

  // The tasks of a manifest that does not parse are not gone, and this throws for it.
  if (entry.kind === 'task') await projectsOf(change).head.document(cause.path);
  const isGone = entry.kind === 'task' && !(await entry.stepsAt(projectsOf(change).head)).length;
  if (entry.kind !== 'pipeline' && lostPath) {
    // A task that ran them all along, such as one for watching or for coverage, has not taken them over.
    const { runs, oldCommands } = await tasksOf(audit);
    const successors = runs.filter(
      (other) => isGone || !oldCommands.has(commandOf(other)) || other.runner !== run.runner,
    );
    if (!(await lostDespite([...kept, ...successors])).length)
      return isGone ? undefined : { ...loss, doubt: 'another task runs them' };
  }
  if (isGone) return { ...loss, doubt: 'the task itself was removed' };
  if (newcomers.some(({ selection }) => !selection))
    return { ...loss, doubt: 'a new command that could not be followed may run them' };
  if (!lostPath && gating(kept).length) return { ...loss, doubt: 'other tests still run' };
  const wasComputed = run.runner !== 'go' && /\$\(|`/.test(run.args.join());
  return wasComputed ? { ...loss, doubt: 'which tests it ran was computed' } : loss;
}

/** What CI still runs is not lost, however the tasks are arranged. Nor is what a task runs with another runner. */
async function standIns(audit: Audit, { entry, before }: Plans): Promise<PlannedRun[]> {
  if (entry.kind === 'pipeline') return [];
  const inPipeline = gating(await planOf(projectsOf(audit.change).head)(WHOLE_PIPELINE));
  const inTasks = entry.kind === 'settings' ? (await tasksOf(audit)).runs : [];
  return [...inPipeline, ...inTasks.filter(({ runner }) => runner !== before[0]?.runner)];
}

const tasksOf = memoised(async ({ change, entries }: Audit) => {
  const { base, head } = projectsOf(change);
  const tasks = entries.filter(({ kind }) => kind === 'task');
  const runsAt = async (project: Project) => gating((await Promise.all(tasks.map(planOf(project)))).flat());
  return { runs: await runsAt(head), oldCommands: new Set((await runsAt(base)).map(commandOf)) };
});
