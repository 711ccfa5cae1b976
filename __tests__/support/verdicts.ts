import { GATE_IDS, type GateId } from '../../src/gates/ids.ts';
import { type Finding, isBlocking, type Judgement, type Verdict } from '../../src/verdict.ts';

export const finding = (fields: Partial<Finding> = {}): Finding => ({
  id: 'a'.repeat(20),
  rule: 'evidence-missing',
  severity: 'block',
  message: 'Something is wrong.',
  ...fields,
});

/** A judgement in which the named gates ran and found these, and the others were not evaluated. */
export function judgementOf(found: Partial<Record<GateId, Finding[]>>): Judgement {
  const gate_verdicts = GATE_IDS.map((gate_id): Verdict => {
    const findings = found[gate_id];
    const shared = { gate_id, relaxed: false, metrics: {} };
    if (!findings) return { ...shared, status: 'not_evaluated', passed: null, score: null, basis: null, findings: [] };
    const passed = !findings.some(isBlocking);
    const status = !passed ? 'fail' : findings.length ? 'warn' : 'pass';
    const basis = gate_id === 'G5_ANTI_REWARD_HACK' ? 'observed' : 'reported';
    return { ...shared, status, passed, score: Number(passed), basis, findings };
  });
  return { overall_passed: gate_verdicts.every(({ status }) => status !== 'fail'), gate_verdicts, excerpts: {} };
}
