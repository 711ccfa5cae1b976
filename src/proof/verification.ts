// What verifying an attestation and verifying a proof share. Like them, it also runs in a browser.
import { hexToBytes } from '@noble/hashes/utils.js';
import type { Status } from '../generated/attestation.ts';
import { fromBase64, toBase64 } from './encoding.ts';
import { payloadOf, signedBytes } from './envelope.ts';
import { fingerprintOf } from './fingerprint.ts';
import { certificateId, type Header } from './leaves.ts';
import { ensure, Rejection } from './rejection.ts';
import { portableSha256 as sha256 } from './sha256-portable.ts';
import { isSignedBy } from './signature.ts';
import { type Expectations, type Trust, trustCheck } from './trust.ts';

export interface VerifyOptions extends Trust, Expectations {
  /** Names the document in errors. */
  source?: string;
}

/** `passed` is true only for an authentic document whose verdict is a pass. */
export type Verification<Document> =
  { authentic: true; passed: boolean; document: Document } | { authentic: false; passed: false; reason: string };

export const isPass = (status: Status): boolean => status === 'pass' || status === 'warn';

/** `open` returns the document once its contents lead to its root. Bad options and text that is not JSON throw. */
export function verifyDocument<Document extends Header>(
  options: VerifyOptions,
  open: () => Document,
  passes: (document: Document) => boolean,
): Verification<Document> {
  const checkTrust = trustCheck(options);
  try {
    const document = open();
    checkEnvelope(document);
    checkTrust(document);
    return { authentic: true, passed: passes(document), document };
  } catch (error) {
    if (error instanceof Rejection) return { authentic: false, passed: false, reason: error.message };
    throw error;
  }
}

/** The root names its signer, so a signature that is dropped, added or replaced shows even with no key to trust. */
function checkEnvelope(header: Header): void {
  const { certificate_id, merkle_root, signer, envelope } = header;
  ensure(certificate_id === certificateId(merkle_root), 'Its certificate_id does not derive from its root.');
  const payload = payloadOf(sha256, header, merkle_root);
  ensure(envelope.payload === toBase64(payload), 'Its envelope does not hold the statement of its root and context.');

  const [signature] = envelope.signatures;
  if (signer === null) return ensure(!signature, 'It was sealed unsigned, and a signature has been added.');
  ensure(signature, 'Its signature has been removed.');
  ensure(
    signature.keyid === fingerprintOf(sha256, signer),
    'Its signature names another key than the one that sealed it.',
  );
  ensure(
    isSignedBy(hexToBytes(signer), signedBytes(payload), fromBase64(signature.sig)),
    'Its signature is not valid.',
  );
}
