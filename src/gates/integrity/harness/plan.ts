import { memoised } from '../../../memo.ts';
import type { Entry } from './entries.ts';
import { type Invocation, invocationsOf, type Mask } from './invocations.ts';
import type { Project } from './project.ts';
import { selectionOf } from './runners/index.ts';
import { globMatcher } from './runners/matchers.ts';
import { NOTHING, type Selection } from './runners/selection.ts';
import { loneShards } from './shards.ts';

/** An invocation with the tests that it runs. */
export interface PlannedRun extends Invocation {
  /** Absent where that is not known. */
  selection?: Selection;
}

/** What an entry runs at one side of the change. */
export const planOf = memoised((project: Project) => {
  const selections = new Map<string, Promise<Selection | undefined>>();
  return memoised(async (entry: Entry): Promise<PlannedRun[]> => {
    const runs: PlannedRun[] = [];
    const invocations = await invocationsOf(await entry.stepsAt(project), project);
    const partial = loneShards(invocations);
    for (const invocation of invocations) {
      const key = commandOf(invocation);
      if (!selections.has(key)) selections.set(key, selectionOf(invocation, project));
      const selection = partial.has(invocation) ? NOTHING : without(invocation.removed, await selections.get(key));
      const mask: Mask | undefined = invocation.mask ?? selection?.mask;
      runs.push({ ...invocation, selection, mask });
    }
    return runs;
  });
});

function without(removed: readonly string[], selection: Selection | undefined): Selection | undefined {
  if (!selection || !removed.length) return selection;
  const isRemoved = globMatcher('.', removed);
  return { ...selection, runsFile: (path) => selection.runsFile(path) && !isRemoved(path) };
}

/** All that decides which tests an invocation runs, but for the runner's settings files. */
export const commandOf = ({ runner, script, args, cwd, env, removed }: Invocation): string =>
  JSON.stringify([
    runner,
    script,
    cwd,
    args,
    removed,
    ['PYTEST_ADDOPTS', 'PYTHONOPTIMIZE', 'GOFLAGS', 'MAVEN_ARGS', 'MAVEN_OPTS'].map((name) => env.get(name)),
  ]);

/** Tells one runner or script from another, whatever its arguments. */
export const kindOf = ({ runner, script }: Invocation): string =>
  script === undefined ? runner : `${runner} ${script}`;

export const gating = (runs: readonly PlannedRun[]): PlannedRun[] => runs.filter(({ mask }) => !mask);

export const selectionsOf = (runs: readonly PlannedRun[]): Selection[] => [
  ...new Set(runs.flatMap(({ selection }) => selection ?? [])),
];
