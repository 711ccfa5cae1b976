import { hexToBytes } from '@noble/hashes/utils.js';
import { toBase64 } from './encoding.ts';
import type { Sha256 } from './sha256.ts';

/** "ssh-ed25519" and the key's length, as SSH writes them (RFC 8709). */
const SSH_KEY_PREFIX = '0000000b7373682d6564323535313900000020';

/** OpenSSH's fingerprint of a raw public key, which is the one form of `keyid` that cosign accepts. */
export const fingerprintOf = (sha256: Sha256, publicKey: string): string =>
  `SHA256:${toBase64(hexToBytes(sha256.ofHex(SSH_KEY_PREFIX + publicKey))).replace('=', '')}`;
