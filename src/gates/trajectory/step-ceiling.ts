import { grouped } from '../../text.ts';
import type { Rule } from '../gate.ts';
import type { Trajectories } from './trajectory.ts';

export const stepCeiling: Rule<Trajectories> = {
  id: 'step-ceiling',
  severity: 'block',
  summary: 'A run made more tool calls than policy allows.',
  rationale:
    "No reviewer can follow a run of any length, and one that outgrows its task has usually lost its way. Subagents' calls count.",
  remedy: 'Split the task, or raise `limits.tool_calls` in the policy.',
  *check({ runs, callLimit }) {
    for (const { run_id, tool_trajectory: { length } = [] } of runs) {
      if (length <= callLimit) continue;
      yield {
        message: `The run made ${grouped(length)} tool calls, over its limit of ${grouped(callLimit)}.`,
        run: run_id,
        step: callLimit + 1,
        identity: [run_id, String(length)],
      };
    }
  },
};
