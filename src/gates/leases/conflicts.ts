import type { Observation } from '../gate.ts';
import { pathInRun } from '../../run/activity/workspace.ts';
import type { Lease, Run } from '../../run/run.ts';
import { LeaseIndex } from './lease-index.ts';
import { describeTouch, placeOf, readingsOf, type Touch } from './touches.ts';

/** A file used while another agent held a lease over it. */
export interface Conflict {
  touch: Touch;
  lease: Lease;
}

const IGNORES_CASE = /^(?:[a-z]:[\\/]|\/Users\/)/i;

/** The first conflict of each kind on each path. `peers` are the agents judged with this one. */
export function conflictsOf(run: Run, touches: readonly Touch[], peers: ReadonlySet<string>, now: string): Conflict[] {
  const ignoresCase = IGNORES_CASE.test(run.cwd ?? '');
  const fold = (path: string) => (ignoresCase ? path.toLowerCase() : path).normalize();
  const index = new LeaseIndex();
  for (const lease of run.active_peer_leases ?? []) {
    if (lease.active && lease.owner_agent_id !== run.agent_id)
      index.add(lease, fold(pathInRun(run, lease.glob_pattern)));
  }

  const binds = (lease: Lease, touch: Touch) =>
    (touch.use !== 'read' || lease.mode === 'exclusive_write') &&
    !isOwn(lease, touch, peers) &&
    wasHeld(lease, touch.step?.at ?? run.started_at ?? run.ended_at ?? now, touch.step?.at ?? run.ended_at ?? now);
  const conflicts = new Map<string, Conflict>();
  for (const touch of touches) {
    const key = `${touch.use === 'read'} ${touch.path}`;
    if (conflicts.has(key)) continue;
    const leases = readingsOf(touch).flatMap((path) => leasesOn(fold(path), touch, index));
    const lease = leases.find((candidate) => binds(candidate, touch));
    if (lease) conflicts.set(key, { touch, lease });
  }
  return [...conflicts.values()];
}

function leasesOn(path: string, { use, run, step }: Touch, index: LeaseIndex): Lease[] {
  // Outside the workspace only a lease with an absolute pattern applies, though `*` would match.
  const outside = /^(?:[/~$]|\.\.(?:\/|$))/.test(path) && run !== undefined;
  const leases = index.over(path).filter(({ glob_pattern }) => !outside || !glob_pattern.startsWith('*'));
  if (use === 'delete') return leases.concat(index.inside(path.replace(/\/\*$/, '')));
  if (step && /[*?]/.test(path)) return leases.concat(index.reachedBy(path));
  // `cp file folder` writes some file in the folder.
  return step && use === 'write' && index.inside(path).length ? leases.concat(index.over(`${path}/\0`)) : leases;
}

/** A subagent may hold a lease of its own, and a file in the diff may be the work of another run that holds it. */
function isOwn({ owner_agent_id: owner }: Lease, { run, step }: Touch, peers: ReadonlySet<string>): boolean {
  return owner !== undefined && (run ? owner === step?.agent : peers.has(owner));
}

// A run's times are all in one form, so they sort as text.
const wasHeld = ({ acquired_at, expires_at }: Lease, from: string, until: string): boolean =>
  (!expires_at || expires_at > from) && (!acquired_at || acquired_at <= until);

export function observeConflict({ touch, lease: { owner_agent_id, mode, glob_pattern } }: Conflict): Observation {
  const owner = owner_agent_id ? `\`${owner_agent_id}\`` : 'a peer';
  const lease = `${mode === 'shared_read' ? 'a shared' : 'an exclusive'} lease on \`${glob_pattern}\``;
  return {
    ...placeOf(touch),
    message: `${describeTouch(touch)} while ${owner} holds ${lease}.`,
    identity: [owner, glob_pattern],
  };
}
