import type { Evidence } from '../evidence.ts';
import { matchesWildcard } from '../glob.ts';
import type { Observation, RuleInfo } from './gate.ts';
import type { GateId } from './ids.ts';

/** The one rule that belongs to no gate: it fails whichever gate the policy needs and the evidence does not feed. */
export const evidenceMissing: RuleInfo = {
  id: 'evidence-missing',
  severity: 'block',
  summary: 'A gate that the policy requires had nothing to read.',
  rationale:
    'Without it an agent could pass by leaving its run out. `require_gates` names the gates that must be evaluated, and `require_run` the authors and branches that must bring a run with its tool calls.',
  remedy: "Supply the agent's run: name it on the command line, upload it as an artifact, or use `aegis attach`.",
};

/** What to report of a gate that was not evaluated, if the policy needs it. */
export function missingEvidence(gate: GateId, evidence: Evidence): Observation | undefined {
  // With the commit in its identity, a waiver covers this push and not the next.
  const identity = [gate, evidence.pullRequest?.head ?? evidence.change?.headCommit ?? ''];
  if (gate === 'G4_TRAJECTORY_HEALTH' && mustBringRun(evidence)) {
    return {
      message: 'Policy requires a run from this author or branch, and none with tool calls was supplied.',
      identity,
    };
  }
  if (!evidence.policy.require_gates?.includes(gate)) return undefined;
  return { message: `Policy requires ${gate}, and there was no evidence for it.`, identity };
}

function mustBringRun({ policy: { require_run }, pullRequest }: Evidence): boolean {
  const matches = (patterns: string[] = [], name?: string) =>
    name !== undefined && patterns.some((pattern) => matchesWildcard(pattern.toLowerCase(), name.toLowerCase()));
  return matches(require_run?.authors, pullRequest?.author) || matches(require_run?.branches, pullRequest?.branch);
}
