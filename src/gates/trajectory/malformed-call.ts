import type { Rule } from '../gate.ts';
import { badCalls } from './bad-calls.ts';
import type { Trajectories } from './trajectory.ts';

export const malformedCall: Rule<Trajectories> = {
  id: 'malformed-call',
  severity: 'block',
  summary: 'A step is not a well-formed tool call.',
  rationale:
    'A step with no tool, with arguments that are not an object or with an unknown status cannot be judged in full, so it could hide anything. A failed call that the agent then made properly only warns.',
  remedy: 'Record each call as `{tool, args, status}`, or import the transcript with `aegis import`.',
  *check({ runs }) {
    for (const run of runs) {
      const malformed = run.tool_trajectory?.filter((step) => step.malformed) ?? [];
      yield* badCalls(
        run,
        new Map(malformed.map((step) => [step, `Step ${step.number} is malformed: ${step.malformed}`])),
      );
    }
  },
};
