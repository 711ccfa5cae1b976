import type { Rule } from '../gate.ts';
import { observeConflict } from './conflicts.ts';
import type { LeaseInput } from './input.ts';

export const readUnderLease: Rule<LeaseInput> = {
  id: 'read-under-lease',
  severity: 'block',
  summary: 'A file was read while another agent held an exclusive lease on it.',
  rationale:
    'The file was being rewritten, so the agent may have built on a half-finished version. Reading under a `shared_read` lease is what such a lease is for, and passes.',
  remedy: 'Read the file again after the lease is released, and check the work against it.',
  check: ({ conflicts }) => conflicts.filter(({ touch }) => touch.use === 'read').map(observeConflict),
};
