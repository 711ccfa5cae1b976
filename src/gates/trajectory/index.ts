import { defineGate } from '../gate.ts';
import { endlessPolling } from './endless-polling.ts';
import { errorStreak } from './error-streak.ts';
import { invalidArguments } from './invalid-arguments.ts';
import { loop } from './loop.ts';
import { malformedCall } from './malformed-call.ts';
import { repeatsIn } from './repeats.ts';
import { stepCeiling } from './step-ceiling.ts';
import { strandsOf } from './strands.ts';
import type { Trajectories } from './trajectory.ts';
import { undeclaredTool } from './undeclared-tool.ts';
import { unreadableLines } from './unreadable-lines.ts';

export const gate = defineGate<Trajectories>({
  prepare({ runs, policy }) {
    if (!runs.some((run) => run.tool_trajectory?.length || run.unreadable_lines?.length)) return undefined;
    const strands = runs.flatMap(strandsOf);
    return { runs, strands, repeats: strands.flatMap(repeatsIn), callLimit: policy.limits.tool_calls };
  },
  rules: [
    loop,
    errorStreak,
    stepCeiling,
    malformedCall,
    invalidArguments,
    undeclaredTool,
    endlessPolling,
    unreadableLines,
  ],
  basis: () => 'reported',
  metrics({ runs }) {
    const steps = runs.flatMap((run) => run.tool_trajectory ?? []);
    return { tool_calls: steps.length, failed_calls: steps.filter(({ status }) => status === 'error').length };
  },
});
