import type { Waiver } from '../evidence.ts';
import type { RuleInfo } from '../gates/gate.ts';
import type { GateId } from '../gates/ids.ts';
import type { Finding, Severity } from '../verdict.ts';
import { pathMatcher } from './paths.ts';
import { type Policy, PRESET_LIMITS } from './policy.ts';

export type Level = Severity | 'off';

export const LEVEL_RANK: Record<Level, number> = { off: 0, warn: 1, block: 2 };

/** The level that the policy itself gives a rule at a path, if it gives one. */
export function configuredLevel({ rules, overrides }: Policy, rule: string, path?: string): Level | undefined {
  const override = overrides?.findLast((entry) => entry.rules[rule] && path && pathMatcher(entry.paths)(path));
  return (override?.rules ?? rules)?.[rule];
}

export const presetLevel = ({ preset }: Policy, rule: RuleInfo): Severity =>
  (preset === 'strict' && rule.strictSeverity) || rule.severity;

export function standingException(
  { exceptions }: Policy,
  { id, rule, path }: Finding,
): Omit<Waiver, 'finding'> | undefined {
  const exception = exceptions?.find((entry) =>
    entry.finding
      ? entry.finding === id
      : entry.rule === rule && (!entry.paths || (path && pathMatcher(entry.paths)(path))),
  );
  return exception && { by: [], reason: exception.reason };
}

/** Whether the policy is laxer for a gate than the default policy. */
export function relaxesGate(policy: Policy, gate: GateId, rules: readonly RuleInfo[]): boolean {
  const { limits, overrides = [], exceptions = [] } = policy;
  if (gate === 'G2_BUDGET_ROUTING' && limits.tokens > PRESET_LIMITS.default.tokens) return true;
  if (gate === 'G4_TRAJECTORY_HEALTH' && limits.tool_calls > PRESET_LIMITS.default.tool_calls) return true;
  const levels = [policy.rules ?? {}, ...overrides.map((override) => override.rules)];
  return rules.some(
    ({ id, severity }) =>
      levels.some((level) => LEVEL_RANK[level[id] ?? severity] < LEVEL_RANK[severity]) ||
      exceptions.some(({ rule }) => rule === id),
  );
}
