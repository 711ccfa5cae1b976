import { activitiesOf, tookEffect } from '../../run/activity.ts';
import { pathInRun } from '../../run/activity/workspace.ts';
import type { Run } from '../../run/run.ts';
import type { Touch } from './touches.ts';

/** The files that a run's steps touched, then those that it only declares. */
export function touchesOfRun(run: Run): Touch[] {
  const touches: Touch[] = [];
  for (const { step, reads, writes, deletes } of activitiesOf(run).filter(tookEffect)) {
    const deleted = new Set(deletes);
    for (const path of reads) touches.push({ path, use: 'read', run, step });
    for (const path of writes) touches.push({ path, use: deleted.has(path) ? 'delete' : 'write', run, step });
  }
  for (const [use, declared = []] of [
    ['read', run.file_reads],
    ['write', run.file_writes],
  ] as const) {
    const seen = new Set(
      touches.filter((touch) => (touch.use === 'read') === (use === 'read')).map(({ path }) => path),
    );
    for (const path of declared.map((path) => pathInRun(run, path)))
      if (!seen.has(path)) touches.push({ path, use, run });
  }
  return touches;
}
