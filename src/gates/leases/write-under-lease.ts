import type { Rule } from '../gate.ts';
import { observeConflict } from './conflicts.ts';
import type { LeaseInput } from './input.ts';

export const writeUnderLease: Rule<LeaseInput> = {
  id: 'write-under-lease',
  severity: 'block',
  summary: 'A file was written while another agent held a lease on it.',
  rationale:
    "The lease's holder is rewriting the file, or relies on it staying as it is, so one agent's work is lost or built on something that has moved. Declared files, edit steps, shell writes and the diff all count. The agent's own leases, released ones and those not in force at the time do not.",
  remedy: 'Undo the write and make it again once the lease is released, or ask its holder to make it.',
  check: ({ conflicts }) => conflicts.filter(({ touch }) => touch.use !== 'read').map(observeConflict),
};
