// What format 1 puts in its tree. Stored documents depend on every byte that this file produces.
import { GATE_IDS, type GateId } from '../gates/ids.ts';
import type { Attestation, Verdict } from '../generated/attestation.ts';
import type { GateSummary } from '../generated/proof.ts';
import { tally } from '../group.ts';
import { canonicalJson } from './encoding.ts';
import { leafHash } from './merkle.ts';
import type { Sha256 } from './sha256.ts';

const LEAF_NAMES = ['CONTEXT', 'INPUT_DIGEST', ...GATE_IDS, 'OUTPUT_DIGEST'] as const;
export const TREE_SIZE = 10;
export const CONTEXT_INDEX = 0;

export const gateIndex = (gate: GateId): number => LEAF_NAMES.indexOf(gate);

const CONTEXT_FIELDS = [
  'format',
  'aegis_version',
  'timestamp_utc',
  'origin',
  'run_id',
  'agent_id',
  'repository',
  'pull_request',
  'target_branch',
  'head_commit',
  'merge_base',
  'signer',
  'overall_passed',
] as const;

/** The public leaf. Its fields stand at the top level of an attestation and of a proof. */
export type Context = Pick<Attestation, (typeof CONTEXT_FIELDS)[number]>;

/** The fields that an attestation and a proof both have. */
export type Header = Context & Pick<Attestation, 'certificate_id' | 'merkle_root' | 'envelope'>;

export function contextOf(document: Context): Context {
  const context: Partial<Record<keyof Context, unknown>> = {};
  for (const field of CONTEXT_FIELDS) context[field] = document[field];
  return context as Context;
}

export const certificateId = (root: string): string => `aegis-${root.slice(0, 20)}`;

// The objects around a value are written out: their keys are in order, and a name or a salt needs no escape.

export const saltedDigest = (sha256: Sha256, salt: string | undefined, value: unknown): string =>
  sha256.ofText(`{"salt":"${salt}","value":${canonicalJson(value)}}`);

export const hashOfLeaf = (sha256: Sha256, { index, salt }: { index: number; salt?: string }, value: unknown): string =>
  leafHash(sha256, `{"leaf":"${LEAF_NAMES[index]}","salt":"${salt}","value":${canonicalJson(value)}}`);

/** All that a proof shows of a verdict. */
export function summarise(sha256: Sha256, verdict: Verdict, detailsSalt: string | undefined): GateSummary {
  const { gate_id, status, passed, score, basis, relaxed, findings, metrics } = verdict;
  const counts = Object.fromEntries(tally(findings.map(({ rule }) => rule)));
  const waived = findings.filter(({ waiver }) => waiver).length;
  const details_digest = saltedDigest(sha256, detailsSalt, { findings, metrics });
  return { gate_id, status, passed, score, basis, relaxed, counts, waived, details_digest };
}

type Contents = Pick<Attestation, 'input_digest' | 'output_digest' | 'gate_verdicts' | 'salts'>;

export function leafHashes(sha256: Sha256, context: Context, contents: Contents): string[] {
  const { input_digest, output_digest, gate_verdicts, salts } = contents;
  const gates = gate_verdicts.map((verdict, index) => summarise(sha256, verdict, salts.details[index]));
  return [context, input_digest, ...gates, output_digest].map((value, index) =>
    hashOfLeaf(sha256, { index, salt: salts.leaves[index] }, value),
  );
}
