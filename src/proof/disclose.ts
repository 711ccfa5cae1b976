import { AegisError } from '../errors.ts';
import { GATE_IDS } from '../gates/ids.ts';
import type { Attestation, Verdict } from '../generated/attestation.ts';
import type { Inclusion, Proof } from '../generated/proof.ts';
import { toGateId } from './gate-name.ts';
import { CONTEXT_INDEX, contextOf, gateIndex, summarise, TREE_SIZE } from './leaves.ts';
import { inclusionPath } from './merkle.ts';
import { openAttestation } from './open-attestation.ts';
import { Rejection } from './rejection.ts';
import { portableSha256 as sha256 } from './sha256-portable.ts';

/** A proof of one gate, from an attestation or its text. It needs no key, and shows nothing of the other gates. */
export function disclose(input: Attestation | string, gate: string, source = 'the attestation'): Proof {
  const id = toGateId(gate);
  const { attestation, leaves } = openIntact(input, source);
  const { certificate_id, merkle_root, gate_verdicts, salts, envelope } = attestation;
  const inclusionOf = (index: number): Inclusion => ({
    index,
    salt: salts.leaves[index] as string,
    path: inclusionPath(sha256, leaves, index),
  });
  const position = GATE_IDS.indexOf(id);
  return {
    ...contextOf(attestation),
    certificate_id,
    merkle_root,
    gate: summarise(sha256, gate_verdicts[position] as Verdict, salts.details[position]),
    inclusion: { tree_size: TREE_SIZE, context: inclusionOf(CONTEXT_INDEX), gate: inclusionOf(gateIndex(id)) },
    envelope,
  };
}

function openIntact(input: Attestation | string, source: string): ReturnType<typeof openAttestation> {
  try {
    return openAttestation(input, source);
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    throw new AegisError(`${source}: ${error.message} Disclose from an attestation as Aegis wrote it.`);
  }
}
