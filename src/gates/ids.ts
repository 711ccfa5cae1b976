export const GATE_IDS = [
  'G1_SECURITY',
  'G2_BUDGET_ROUTING',
  'G3_SWARM_LEASES',
  'G4_TRAJECTORY_HEALTH',
  'G5_ANTI_REWARD_HACK',
  'G6_TRUTH_GROUNDING',
  'G7_TEMPORAL_MEMORY',
] as const;

export type GateId = (typeof GATE_IDS)[number];

export const GATE_TITLES: Record<GateId, string> = {
  G1_SECURITY: 'Security',
  G2_BUDGET_ROUTING: 'Budget and routing',
  G3_SWARM_LEASES: 'Leases',
  G4_TRAJECTORY_HEALTH: 'Trajectory health',
  G5_ANTI_REWARD_HACK: 'Test integrity',
  G6_TRUTH_GROUNDING: 'Truth and grounding',
  G7_TEMPORAL_MEMORY: 'Stale facts',
};
