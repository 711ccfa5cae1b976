// What an attestation keeps of the evidence and the verdicts. It is published, so private text becomes a digest.
import type { Change, FileVersion } from '../change/change.ts';
import type { Evidence } from '../evidence.ts';
import type { Inputs, Outputs, Salts, Verdict } from '../generated/attestation.ts';
import { isRecord } from '../json.ts';
import type { Run } from '../run/run.ts';
import { redactSecrets } from '../secrets/redact.ts';
import { evidenceDigest } from './evidence-digest.ts';

/** A copy with its secrets masked, and without what RFC 8785 cannot write. */
export function publishable<Value>(value: Value): Value {
  if (typeof value === 'string') return redactSecrets(value).toWellFormed() as Value;
  if (Array.isArray(value)) return value.map(publishable) as Value;
  if (!isRecord(value)) return value;
  const members = Object.entries(value).filter(([, member]) =>
    typeof member === 'number' ? Number.isFinite(member) : member !== undefined,
  );
  return Object.fromEntries(members.map(([key, member]) => [publishable(key), publishable(member)])) as Value;
}

/** A finding's own text was made fit to publish along with it. Its waiver and the gate's metrics come from elsewhere. */
export const recordVerdict = (verdict: Verdict): Verdict => ({
  ...verdict,
  findings: verdict.findings.map((finding) =>
    finding.waiver ? { ...finding, waiver: publishable(finding.waiver) } : finding,
  ),
  metrics: publishable(verdict.metrics),
});

/** The digests of what the agent was given, and of all else. No field of a run, known today or not, is in neither. */
export function recordRun(run: Run, salts: Salts): { given: string; done: string } {
  const { task_prompt, later_prompts, retrieved_context, tools, temporal_facts, active_peer_leases, ...done } = run;
  const given = { task_prompt, later_prompts, retrieved_context, tools, temporal_facts, active_peer_leases };
  return { given: evidenceDigest(salts.inputs, given), done: evidenceDigest(salts.outputs, done) };
}

export function recordEvidence(evidence: Evidence, salts: Salts): { inputs: Inputs; outputs: Outputs } {
  const { change, facts, policy, policyCommit, pullRequest, waivers } = evidence;
  const { description, ...details } = pullRequest ?? {};
  const runs = evidence.runs.map((run) => recordRun(run, salts));
  return {
    inputs: {
      runs: runs.map(({ given }) => given),
      policy: publishable({ ...policy }),
      ...(policyCommit && { policy_commit: policyCommit }),
      ...(facts.length > 0 && { facts: evidenceDigest(salts.inputs, facts) }),
      waivers: waivers.map(publishable),
      ...(pullRequest && { pull_request: publishable(details) }),
    },
    outputs: {
      runs: runs.map(({ done }) => done),
      ...(change && {
        change: { origin: change.origin, digest: evidenceDigest(salts.outputs, changedContent(change)) },
      }),
      // Only the masked text is bound: with the rest of it public, a digest would let a weak secret be guessed.
      ...(description !== undefined && { description: publishable(description) }),
    },
  };
}

/** The content ids of each side by path, which do not depend on whether git saw a rename. */
function changedContent({ files }: Change): object {
  const entry = (path: string, version?: FileVersion) => (version ? [[path, [version.kind, version.id]] as const] : []);
  return {
    before: Object.fromEntries(files.flatMap(({ oldPath, before }) => entry(oldPath, before))),
    after: Object.fromEntries(files.flatMap(({ path, after }) => entry(path, after))),
  };
}
