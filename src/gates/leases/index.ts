import { defineGate } from '../gate.ts';
import { prepareLeases } from './input.ts';
import { parallelWrite } from './parallel-write.ts';
import { protectedPath } from './protected-path.ts';
import { readUnderLease } from './read-under-lease.ts';
import { writeUnderLease } from './write-under-lease.ts';

export const gate = defineGate({
  prepare: prepareLeases,
  rules: [writeUnderLease, readUnderLease, protectedPath, parallelWrite],
  basis: ({ basis }) => basis,
  metrics: ({ leases, protectedPaths, touches }) => ({
    leases,
    protected_paths: protectedPaths.length,
    files: new Set(touches.map(({ path }) => path)).size,
  }),
});
