// What an attestation keeps of the evidence and the verdicts. It is published, so private text becomes a digest.
import type { Evidence } from '../evidence.ts';
import type { Inputs, Outputs, Salts, Verdict } from '../generated/attestation.ts';
import { isRecord } from '../json.ts';
import { redactSecrets } from '../secrets/redact.ts';
import { changedContent, evidenceDigest, splitRun } from './evidence-digest.ts';

/** A copy with its secrets masked, and without what RFC 8785 cannot write. */
export function publishable<Value>(value: Value): Value {
  if (typeof value === 'string') return redactSecrets(value).toWellFormed() as Value;
  if (Array.isArray(value)) return value.map(publishable) as Value;
  if (!isRecord(value)) return value;
  const members = Object.entries(value).filter(([, member]) =>
    typeof member === 'number' ? Number.isFinite(member) : member !== undefined,
  );
  return Object.fromEntries(members.map(([key, member]) => [key.toWellFormed(), publishable(member)])) as Value;
}

/** A finding's own text was masked when it was made. Its waiver and the gate's metrics were not. */
export const recordVerdict = (verdict: Verdict): Verdict => ({
  ...verdict,
  findings: verdict.findings.map((finding) =>
    finding.waiver ? { ...finding, waiver: publishable(finding.waiver) } : finding,
  ),
  metrics: publishable(verdict.metrics),
});

export function recordEvidence(evidence: Evidence, salts: Salts): { inputs: Inputs; outputs: Outputs } {
  const { change, facts, policy, policyCommit, pullRequest, waivers } = evidence;
  const { description, ...details } = pullRequest ?? {};
  const runs = evidence.runs.map(splitRun);
  return {
    inputs: {
      runs: runs.map(({ given }) => evidenceDigest(salts.inputs, given)),
      policy: publishable({ ...policy }),
      ...(policyCommit && { policy_commit: policyCommit }),
      ...(facts.length > 0 && { facts: evidenceDigest(salts.inputs, facts) }),
      waivers: waivers.map(publishable),
      ...(pullRequest && { pull_request: publishable(details) }),
    },
    outputs: {
      runs: runs.map(({ done }) => evidenceDigest(salts.outputs, done)),
      ...(change && {
        change: { origin: change.origin, digest: evidenceDigest(salts.outputs, changedContent(change)) },
      }),
      // Only the masked text is bound: with the rest of it public, a digest would let a weak secret be guessed.
      ...(description !== undefined && { description: publishable(description) }),
    },
  };
}
