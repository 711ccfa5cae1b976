import { GATE_IDS } from '../gates/ids.ts';
import type { Attestation } from '../generated/attestation.ts';
import { validate } from '../generated/validate-attestation.js';
import { openDocument } from './document.ts';
import { contextOf, leafHashes, saltedDigest } from './leaves.ts';
import { merkleRoot } from './merkle.ts';
import { ensure } from './rejection.ts';
import { portableSha256 as sha256 } from './sha256-portable.ts';

/** An attestation whose contents lead to its root. That says nothing yet of who made the root. */
export function openAttestation(input: unknown, source?: string): { attestation: Attestation; leaves: string[] } {
  const attestation = openDocument(input, 'attestation', validate, source);
  const { inputs, outputs, salts, gate_verdicts } = attestation;
  ensure(
    saltedDigest(sha256, salts.inputs, inputs) === attestation.input_digest,
    'Its inputs do not match input_digest.',
  );
  ensure(
    saltedDigest(sha256, salts.outputs, outputs) === attestation.output_digest,
    'Its outputs do not match output_digest.',
  );
  const leaves = leafHashes(sha256, contextOf(attestation), attestation);
  ensure(merkleRoot(sha256, leaves) === attestation.merkle_root, 'Its contents do not lead to its root.');
  ensure(
    gate_verdicts.every(({ gate_id }, index) => gate_id === GATE_IDS[index]),
    'Its gates are not the seven, in order.',
  );
  ensure(
    attestation.overall_passed === gate_verdicts.every(({ status }) => status !== 'fail'),
    'Its overall verdict does not follow from its gates.',
  );
  return { attestation, leaves };
}
