// How a replay differs from an attestation, in sentences that name the digest or the gate.
import type { Evidence } from '../evidence.ts';
import type { Attestation, Finding, Verdict } from '../generated/attestation.ts';
import { counted } from '../text.ts';
import { canonicalJson } from './encoding.ts';
import { publishable, recordEvidence, recordVerdict } from './record.ts';

const RULES_NAMED = 5;

const differ = (signed: unknown, replayed: unknown): boolean =>
  canonicalJson(signed ?? null) !== canonicalJson(replayed ?? null);

/** Waivers and the pull request's details are not compared: the replay took them from the attestation. */
export function evidenceDifferences(signed: Attestation, evidence: Evidence): string[] {
  const { inputs, outputs } = recordEvidence(evidence, signed.salts);
  const [covered, given] = [signed.inputs.runs.length, inputs.runs.length];
  const changedRuns = (now: string[], then: string[]) =>
    evidence.runs
      .filter((_, index) => covered === given && now[index] !== then[index])
      .map(({ run_id }) => publishable(run_id));
  return [
    covered !== given && `input_digest: it covers ${counted(covered, 'run')}, and the replay was given ${given}.`,
    ...changedRuns(inputs.runs, signed.inputs.runs).map(
      (id) => `input_digest: the task, context, tools, facts or leases of run ${id} differ.`,
    ),
    differ(signed.inputs.policy, inputs.policy) && 'input_digest: the policy differs.',
    differ(signed.inputs.facts, inputs.facts) && "input_digest: the facts in the policy's facts file differ.",
    ...changedRuns(outputs.runs, signed.outputs.runs).map(
      (id) => `output_digest: the steps, response, usage or other details of run ${id} differ.`,
    ),
    differ(signed.outputs.change, outputs.change) && 'output_digest: the changed files differ.',
  ].filter((difference) => difference !== false);
}

export function verdictDifferences(signed: readonly Verdict[], replayed: readonly Verdict[]): string[] {
  return replayed.map(recordVerdict).flatMap((now, index) => {
    const then = signed[index] as Verdict;
    if (!differ(then, now)) return [];
    const details = [
      then.status !== now.status && `signed as ${then.status}, replayed as ${now.status}`,
      onlyIn('the attestation', then.findings, now.findings),
      onlyIn('the replay', now.findings, then.findings),
    ].filter(Boolean);
    const fields = (Object.keys(now) as (keyof Verdict)[]).filter((field) => differ(then[field], now[field]));
    return `${now.gate_id}: ${details.join('; ') || `the same status, with other ${fields.join(' and ')}`}.`;
  });
}

function onlyIn(side: string, findings: readonly Finding[], others: readonly Finding[]): string | false {
  const shared = new Set(others.map(({ id }) => id));
  const extra = findings.filter(({ id }) => !shared.has(id));
  const rules = [...new Set(extra.map(({ rule }) => rule))].slice(0, RULES_NAMED).join(', ');
  return extra.length > 0 && `${counted(extra.length, 'finding')} only in ${side} (${rules})`;
}
