// What format 1 puts in its tree. Stored documents depend on every byte that this file produces.
import { GATE_IDS, type GateId } from '../gates/ids.ts';
import type { Attestation, Verdict } from '../generated/attestation.ts';
import type { GateSummary } from '../generated/proof.ts';
import { canonicalJson, sha256Hex, utf8 } from './encoding.ts';
import { leafHash } from './merkle.ts';

export const LEAF_NAMES = ['CONTEXT', 'INPUT_DIGEST', ...GATE_IDS, 'OUTPUT_DIGEST'] as const;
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

export const contextOf = (document: Context): Context =>
  Object.fromEntries(CONTEXT_FIELDS.map((field) => [field, document[field]])) as Context;

export const certificateId = (root: string): string => `aegis-${root.slice(0, 20)}`;

export const saltedDigest = (salt: string | undefined, value: unknown): string =>
  sha256Hex(canonicalJson({ salt, value }));

export const hashOfLeaf = (index: number, salt: string | undefined, value: unknown): Uint8Array =>
  leafHash(utf8(canonicalJson({ leaf: LEAF_NAMES[index], salt, value })));

/** All that a proof shows of a verdict. */
export function summarise({ findings, metrics, ...outcome }: Verdict, detailsSalt: string | undefined): GateSummary {
  const counts = new Map<string, number>();
  for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return {
    ...outcome,
    counts: Object.fromEntries(counts),
    waived: findings.filter(({ waiver }) => waiver).length,
    details_digest: saltedDigest(detailsSalt, { findings, metrics }),
  };
}

type Contents = Pick<Attestation, 'input_digest' | 'output_digest' | 'gate_verdicts' | 'salts'>;

export function leafHashes(context: Context, contents: Contents): Uint8Array[] {
  const { input_digest, output_digest, gate_verdicts, salts } = contents;
  const gates = gate_verdicts.map((verdict, index) => summarise(verdict, salts.details[index]));
  return [context, input_digest, ...gates, output_digest].map((value, index) =>
    hashOfLeaf(index, salts.leaves[index], value),
  );
}
