import * as ed25519 from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';

/** Ed25519 as RFC 8032 has it. The library's default, ZIP 215, accepts keys under which anyone can sign. */
export function isSignedBy(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  ed25519.hashes.sha512 = sha512;
  return ed25519.verify(signature, message, publicKey, { zip215: false });
}
