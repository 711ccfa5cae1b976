import { sign } from 'node:crypto';
import * as ed25519 from '@noble/ed25519';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { expect, test } from '@jest/globals';
import { utf8 } from '../../src/proof/encoding.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import { isSignedBy } from '../../src/proof/signature.ts';
import { seeded } from '../support/random.ts';

function signed(text: string) {
  const { signer, privateKey } = generateSigningKey();
  return [hexToBytes(signer), utf8(text), Uint8Array.from(sign(null, utf8(text), privateKey))] as const;
}

test("accepts what Node signs, and nothing with a bit changed, as the library's strict mode does", async () => {
  const random = seeded('signatures');
  for (let round = 0; round < 30; round++) {
    const [key, message, signature] = signed(`message ${round}`);
    expect(isSignedBy(key, message, signature)).toBe(true);
    const part = [key, message, signature][round % 3]!;
    part[random(part.length)]! ^= 1 << random(8);
    expect(isSignedBy(key, message, signature)).toBe(false);
    expect(await ed25519.verifyAsync(signature, message, key, { zip215: false })).toBe(false);
  }
});

test('refuses the second spelling of a signature, with the group order added to S', () => {
  const [key, message, signature] = signed('message');
  const s = BigInt(`0x${bytesToHex(signature.slice(32).reverse())}`) + ed25519.Point.CURVE().n;
  signature.set(hexToBytes(s.toString(16).padStart(64, '0')).reverse(), 32);
  expect(isSignedBy(key, message, signature)).toBe(false);
});

test.each([0, 1])('refuses the small-order key with y = %i, under which anyone can sign', (y) => {
  const point = new Uint8Array(32).with(0, y);
  expect(isSignedBy(point, utf8('anything'), Uint8Array.of(...point, ...new Uint8Array(32)))).toBe(false);
});
