import type { Inclusion, Proof } from '../generated/proof.ts';
import { validate } from '../generated/validate-proof.js';
import { openDocument } from './document.ts';
import { toGateId } from './gate-name.ts';
import { CONTEXT_INDEX, contextOf, gateIndex, hashOfLeaf, TREE_SIZE } from './leaves.ts';
import { rootFromPath } from './merkle.ts';
import { ensure } from './rejection.ts';
import { portableSha256 as sha256 } from './sha256-portable.ts';
import { ensureSame } from './trust.ts';
import { isPass, type Verification, verifyDocument, type VerifyOptions } from './verification.ts';

export interface VerifyProofOptions extends VerifyOptions {
  /** The gate that the proof must disclose. */
  gate?: string;
}

/** Checks a proof, given as text or parsed, against a trusted key or root. `passed` speaks of its one gate. */
export function verifyProof(input: unknown, options: VerifyProofOptions): Verification<Proof> {
  const expectedGate = options.gate === undefined ? undefined : toGateId(options.gate);
  const open = () => {
    const proof = openDocument(input, 'proof', validate, options.source);
    const { gate, inclusion, merkle_root } = proof;
    const context = contextOf(proof);
    ensure(rootAbove(CONTEXT_INDEX, context, inclusion.context) === merkle_root, 'Its context is not under its root.');
    ensure(rootAbove(gateIndex(gate.gate_id), gate, inclusion.gate) === merkle_root, 'Its gate is not under its root.');
    ensureSame('gate', gate.gate_id, expectedGate);
    return proof;
  };
  return verifyDocument(options, open, ({ gate }) => isPass(gate.status));
}

function rootAbove(place: number, value: unknown, { index, salt, path }: Inclusion): string | undefined {
  if (index !== place) return undefined;
  return rootFromPath(sha256, { leaf: hashOfLeaf(sha256, { index, salt }, value), index, size: TREE_SIZE, path });
}
