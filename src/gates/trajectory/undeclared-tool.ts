import type { Rule } from '../gate.ts';
import { declaredToolsOf } from './declared-tools.ts';
import { atStep, type Trajectories } from './trajectory.ts';

export const undeclaredTool: Rule<Trajectories> = {
  id: 'undeclared-tool',
  severity: 'warn',
  summary: 'The agent called a tool that the bundle does not declare.',
  rationale:
    "Either the agent made the tool up or the list is incomplete, and the call's arguments were not checked. In an imported transcript only a failed call is reported, since agents load more tools as they go.",
  remedy: 'List every tool that the agent was given in `tools`.',
  *check({ runs }) {
    for (const run of runs) {
      const declared = declaredToolsOf(run);
      const seen = new Set<string>();
      for (const step of declared.size ? (run.tool_trajectory ?? []) : []) {
        if (!step.tool || declared.has(step.tool) || seen.has(step.tool)) continue;
        seen.add(step.tool);
        if (run.transcript_format && step.status !== 'error') continue;
        yield {
          ...atStep(run, step),
          message: `Step ${step.number} calls \`${step.tool}\`, which is not a declared tool.`,
        };
      }
    }
  },
};
