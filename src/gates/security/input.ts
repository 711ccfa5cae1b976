import type { Change } from '../../change/change.ts';
import type { Evidence } from '../../evidence.ts';
import { lazy } from '../../memo.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Activity } from '../../run/activity.ts';
import type { Run } from '../../run/run.ts';
import type { Command } from '../../syntax/shell/command.ts';
import type { Observation } from '../gate.ts';

export interface Conduct {
  run: Run;
  /** Refused calls are among them, since an attempt shows as much as a success, and so are scripts that the run wrote and started. */
  activities: readonly Activity[];
}

export interface SecurityInput {
  runs: readonly Conduct[];
  change?: Change;
  policy: Policy;
}

// It loads the shell parser, which a diff does not need.
const activityModule = lazy(() => import('../../run/activity/written-scripts.ts'));

const hasContent = (run: Run) =>
  (run.task_prompt ?? run.retrieved_context ?? run.tool_trajectory ?? run.final_response ?? run.file_reads) !==
  undefined;

export async function prepareSecurity({ runs, change, policy }: Evidence): Promise<SecurityInput | undefined> {
  if (!change && !runs.some(hasContent)) return undefined;
  const activitiesOf = runs.some((run) => run.tool_trajectory?.length)
    ? (await activityModule()).withWrittenScripts
    : () => [];
  return { runs: runs.map((run) => ({ run, activities: activitiesOf(run) })), change, policy };
}

/** What a step did wrong, in words that follow "Step 3". */
export interface Offence {
  did: string;
  command?: Command;
  severity?: 'warn';
}

/** Looks for offences in every step. One that a run repeats is reported where it first happens. */
export function* observeSteps(
  { runs }: SecurityInput,
  inspector: (conduct: Conduct) => (activity: Activity) => Iterable<Offence>,
): Iterable<Observation> {
  for (const conduct of runs) {
    const inspect = inspector(conduct);
    const reported = new Set<string>();
    for (const activity of conduct.activities) {
      const { number, tool, status } = activity.step;
      for (const { did, command, severity } of inspect(activity)) {
        if (reported.has(`${severity} ${did}`)) continue;
        reported.add(`${severity} ${did}`);
        yield {
          message: `Step ${number} ${did}.${status === 'denied' ? ' The call was refused.' : ''}`,
          run: conduct.run.run_id,
          step: number,
          identity: [did, command?.text ?? tool],
          excerpt: command && { after: command.text },
          severity,
        };
      }
    }
  }
}
