import { Point } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';

const littleEndian = (bytes: Uint8Array): bigint => BigInt(`0x${bytesToHex(bytes.toReversed())}`);

/** Strict decoding. The library's other mode, ZIP 215, accepts several spellings of one point. */
function pointOf(bytes: Uint8Array): Point | undefined {
  try {
    return Point.fromBytes(bytes, false);
  } catch {
    return undefined;
  }
}

/**
 * Ed25519 verification (RFC 8032, section 5.1.7), as the library's `verify` does it with `zip215: false`.
 * That first builds a table of multiples of B, which takes as long as starting Node. Multiplying -B needs none.
 */
export function isSignedBy(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  if (signature.length !== 64) return false;
  const order = Point.CURVE().n;
  const encodedR = signature.subarray(0, 32);
  const [A, R, S] = [pointOf(publicKey), pointOf(encodedR), littleEndian(signature.subarray(32))];
  // Anyone can sign under a key of small order.
  if (!A || !R || S >= order || A.isSmallOrder()) return false;
  const k = littleEndian(sha512(concatBytes(encodedR, publicKey, message))) % order;
  // [8][S]B = [8]R + [8][k]A
  return R.add(A.multiplyUnsafe(k)).add(Point.BASE.negate().multiplyUnsafe(S)).clearCofactor().is0();
}
