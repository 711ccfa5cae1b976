import type { Evidence } from '../../evidence.ts';
import { lazy } from '../../memo.ts';
import type { Run } from '../../run/run.ts';
import type { Basis } from '../../verdict.ts';
import { type Conflict, conflictsOf } from './conflicts.ts';
import type { SharedWrite } from './subagents.ts';
import { type Touch, touchesOfChange } from './touches.ts';

export interface LeaseInput {
  /** What the runs touched, then what the diff shows. */
  touches: readonly Touch[];
  conflicts: readonly Conflict[];
  sharedWrites: readonly SharedWrite[];
  protectedPaths: readonly string[];
  leases: number;
  basis: Basis;
}

// A diff alone does not need the shell parser that these load.
const runTouches = lazy(() => import('./run-touches.ts'));
const subagents = lazy(() => import('./subagents.ts'));

const hasLeases = (run: Run) => Boolean(run.active_peer_leases?.length);
const hasSubagents = (run: Run) => new Set(run.tool_trajectory?.map(({ agent }) => agent).filter(Boolean)).size > 1;
const showsFiles = (run: Run) => Boolean(run.tool_trajectory ?? run.file_writes ?? run.file_reads);

export async function prepareLeases({ runs, change, policy, now }: Evidence): Promise<LeaseInput | undefined> {
  const protectedPaths = policy.protected_paths ?? [];
  // An inline patch's path is a stand-in unless the run gave it.
  const diff = change?.origin === 'inline' && !runs.some((run) => run.code_patch_path) ? undefined : change;
  const changed = diff ? touchesOfChange(diff) : [];
  const agents = new Set(runs.map(({ agent_id }) => agent_id));

  const checked = [];
  for (const run of runs.filter((run) => diff || showsFiles(run))) {
    const guarded = protectedPaths.length > 0 || hasLeases(run);
    if (!guarded && !hasSubagents(run)) continue;
    const touches = (await runTouches()).touchesOfRun(run);
    const sharedWrites = hasSubagents(run) ? (await subagents()).sharedWritesOf(run, touches) : undefined;
    if (!guarded && !sharedWrites) continue;
    const written = new Set(touches.filter(({ use }) => use !== 'read').map(({ path }) => path));
    const unreported = changed.filter(({ path }) => !written.has(path));
    const conflicts = hasLeases(run) ? conflictsOf(run, touches.concat(unreported), agents, now) : [];
    checked.push({ run, touches, conflicts, sharedWrites: sharedWrites ?? [] });
  }
  if (!checked.length && !(diff && protectedPaths.length)) return undefined;

  return {
    touches: checked.flatMap(({ touches }) => touches).concat(changed),
    conflicts: checked.flatMap(({ conflicts }) => conflicts),
    sharedWrites: checked.flatMap(({ sharedWrites }) => sharedWrites),
    protectedPaths,
    leases: checked.reduce((sum, { run }) => sum + (run.active_peer_leases?.length ?? 0), 0),
    basis: !checked.length ? 'observed' : diff?.origin === 'git' ? 'both' : 'reported',
  };
}
