import type { Rule } from '../gate.ts';
import type { LeaseInput } from './input.ts';
import { placeOf } from './touches.ts';

export const parallelWrite: Rule<LeaseInput> = {
  id: 'parallel-write',
  severity: 'warn',
  summary: 'Two subagents wrote one file while both were at work.',
  rationale:
    "Neither saw the other's edit coming, so one may have overwritten it. A subagent that was started after the other had finished passes.",
  remedy: 'Check that the file holds both changes, and give parallel subagents separate files.',
  check: ({ sharedWrites }) =>
    sharedWrites.map(({ touch, agents }) => ({
      ...placeOf(touch),
      message: `The subagents \`${agents[0]}\` and \`${agents[1]}\` ran in parallel, and both wrote \`${touch.path}\`.`,
      identity: agents,
    })),
};
