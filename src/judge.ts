import type { Evidence } from './evidence.ts';
import { findingId, toExcerpt, toFinding } from './finding.ts';
import { evidenceMissing, missingEvidence } from './gates/evidence-missing.ts';
import type { GateResult } from './gates/gate.ts';
import { GATE_IDS, type GateId } from './gates/ids.ts';
import { GATES } from './gates/registry.ts';
import { configuredLevel, presetLevel, relaxesGate, standingException } from './policy/levels.ts';
import { redactSecrets } from './secrets/redact.ts';
import { type Finding, isBlocking, type Judgement, type Verdict } from './verdict.ts';

/** Runs the seven gates, or only some of them, and applies policy and waivers to what they saw. */
export async function judge(evidence: Evidence, gates: readonly GateId[] = GATE_IDS): Promise<Judgement> {
  const excerpts: Judgement['excerpts'] = {};
  const gate_verdicts = await Promise.all(gates.map((id) => judgeGate(id, evidence, excerpts)));
  return { overall_passed: gate_verdicts.every(({ status }) => status !== 'fail'), gate_verdicts, excerpts };
}

async function judgeGate(gate_id: GateId, evidence: Evidence, excerpts: Judgement['excerpts']): Promise<Verdict> {
  const gate = GATES[gate_id].mayApply(evidence) ? (await GATES[gate_id].load()).gate : undefined;
  const result = await gate?.evaluate(evidence);
  const missing = result ? undefined : missingEvidence(gate_id, evidence);
  const observed = missing ? [{ rule: evidenceMissing, observation: missing }] : (result?.observed ?? []);
  const findings = toFindings(observed, evidence, excerpts);
  const blocking = findings.filter(isBlocking).length;
  const judged = result !== undefined || blocking > 0;
  return {
    gate_id,
    status: !judged ? 'not_evaluated' : blocking ? 'fail' : findings.length ? 'warn' : 'pass',
    passed: judged ? !blocking : null,
    score: judged ? Math.max(0, 1 - 0.25 * blocking) : null,
    basis: result?.basis ?? null,
    relaxed: gate !== undefined && result !== undefined && relaxesGate(evidence.policy, gate_id, gate.rules),
    findings,
    metrics: result?.metrics ?? {},
  };
}

function toFindings(observed: GateResult['observed'], evidence: Evidence, excerpts: Judgement['excerpts']): Finding[] {
  const { policy, runs } = evidence;
  const waivers = new Map(evidence.waivers.map(({ finding, ...waiver }) => [finding, waiver]));
  const repeats = new Map<string, number>();
  const findings: Finding[] = [];
  for (const { rule, observation } of observed) {
    const level =
      configuredLevel(policy, rule.id, observation.path) ?? observation.severity ?? presetLevel(policy, rule);
    if (level === 'off') continue;

    // A second, identical offence gets an id of its own, so that one waiver does not cover both.
    const firstId = findingId(rule.id, observation);
    const repeat = repeats.get(firstId) ?? 0;
    repeats.set(firstId, repeat + 1);
    const id = repeat ? findingId(rule.id, observation, repeat) : firstId;

    const finding = toFinding(id, rule.id, level, runs.length > 1 ? observation : { ...observation, run: undefined });
    const waiver = waivers.get(id) ?? standingException(policy, finding);
    findings.push(waiver ? { ...finding, waiver: { ...waiver, reason: redactSecrets(waiver.reason) } } : finding);
    if (observation.excerpt) excerpts[id] = toExcerpt(observation.excerpt);
  }
  return findings.sort((a, b) => Number(isBlocking(b)) - Number(isBlocking(a)));
}
