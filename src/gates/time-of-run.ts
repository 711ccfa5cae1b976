import type { Run } from '../run/run.ts';

/** The latest time that a run records, or `now` if it records none. */
export const timeOf = (run: Run, now: string): string =>
  run.ended_at ?? run.tool_trajectory?.findLast(({ at }) => at)?.at ?? run.started_at ?? now;
