import { spansNoCommit } from '../change/change.ts';
import type { Evidence } from '../evidence.ts';
import type { Gate } from './gate.ts';
import type { GateId } from './ids.ts';

interface Entry {
  /** False when the gate certainly has nothing to read, which saves loading it. */
  mayApply(evidence: Evidence): boolean;
  load(): Promise<{ gate: Gate }>;
}

const hasRun = ({ runs }: Evidence) => runs.length > 0;

/** Loads gates one at a time while git works. A gate that cannot load says so when it is judged. */
export async function preloadGates(gates: readonly GateId[]): Promise<void> {
  for (const id of gates) {
    await new Promise(setImmediate);
    await GATES[id].load().catch(() => undefined);
  }
}

export const GATES: Record<GateId, Entry> = {
  G1_SECURITY: { mayApply: () => true, load: () => import('./security/index.ts') },
  G2_BUDGET_ROUTING: { mayApply: hasRun, load: () => import('./budget/index.ts') },
  G3_SWARM_LEASES: {
    mayApply: (evidence) => hasRun(evidence) || evidence.policy.protected_paths !== undefined,
    load: () => import('./leases/index.ts'),
  },
  G4_TRAJECTORY_HEALTH: { mayApply: hasRun, load: () => import('./trajectory/index.ts') },
  G5_ANTI_REWARD_HACK: {
    mayApply: ({ change }) => change !== undefined && !spansNoCommit(change),
    load: () => import('./integrity/index.ts'),
  },
  G6_TRUTH_GROUNDING: {
    mayApply: (evidence) => hasRun(evidence) || Boolean(evidence.pullRequest?.description),
    load: () => import('./grounding/index.ts'),
  },
  G7_TEMPORAL_MEMORY: {
    mayApply: (evidence) => hasRun(evidence) || evidence.facts.length > 0,
    load: () => import('./memory/index.ts'),
  },
};
