import type { Attestation } from '../generated/attestation.ts';
import { openAttestation } from './open-attestation.ts';
import { isPass, type Verification, verifyDocument, type VerifyOptions } from './verification.ts';

/** Checks an attestation, given as text or parsed, against a trusted key or root. */
export const verify = (attestation: unknown, options: VerifyOptions): Verification<Attestation> =>
  verifyDocument(
    options,
    () => openAttestation(attestation, options.source).attestation,
    ({ overall_passed, gate_verdicts }) => overall_passed && gate_verdicts.some(({ status }) => isPass(status)),
  );
