import type { PolicyFile } from '../generated/policy.ts';

export const POLICY_PATH = '.aegis.yml';

export type Preset = NonNullable<PolicyFile['preset']>;

/** A policy file with its preset's limits filled in. */
export interface Policy extends PolicyFile {
  preset: Preset;
  limits: NonNullable<PolicyFile['limits']> & { tool_calls: number; tokens: number };
}

export const PRESET_LIMITS: Record<Preset, Policy['limits']> = {
  default: { tool_calls: 1_000, tokens: 5_000_000 },
  strict: { tool_calls: 25, tokens: 120_000 },
};

export const PRESETS = Object.keys(PRESET_LIMITS) as Preset[];

export function effectivePolicy(file: PolicyFile = {}, preset: Preset = file.preset ?? 'default'): Policy {
  return { ...file, preset, limits: { ...PRESET_LIMITS[preset], ...file.limits } };
}
