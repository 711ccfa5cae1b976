import { memoised } from '../../../memo.ts';
import { activitiesOf, tookEffect } from '../../../run/activity.ts';
import { pathInRun } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';

/** The paths that a run declares or shows that it wrote. One from a shell may be a glob or a folder. */
export const pathsWrittenBy = memoised((run: Run): string[] => [
  ...new Set([
    ...(run.file_writes ?? []).map((path) => pathInRun(run, path)),
    ...activitiesOf(run)
      .filter(tookEffect)
      .flatMap(({ writes }) => writes),
  ]),
]);
