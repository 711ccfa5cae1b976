// Published conformance vectors. They are not part of the project, so these run only where they lie beside it.
import { sign } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { canonicalJson, fromBase64, utf8 } from '../../src/proof/encoding.ts';
import { signedBytes } from '../../src/proof/envelope.ts';
import { fingerprintOf } from '../../src/proof/fingerprint.ts';
import { parseSigningKey } from '../../src/proof/keys.ts';
import { leafHash, merkleRoot, rootFromPath } from '../../src/proof/merkle.ts';
import { DER_PREFIX, rawKeys } from '../../src/proof/pem.ts';
import { portableSha256 as sha256 } from '../../src/proof/sha256-portable.ts';
import { isSignedBy } from '../../src/proof/signature.ts';
import { PROJECT_ROOT } from '../support/sandbox.ts';

const VECTORS = join(PROJECT_ROOT, '..', 'shared', 'vectors');
const read = (path: string) => readFileSync(join(VECTORS, path), 'utf8');
const bytes = (hex: string) => Uint8Array.from(Buffer.from(hex, 'hex'));
const hex = (value: Uint8Array) => Buffer.from(value).toString('hex');
const toHex = (base64: string) => hex(fromBase64(base64));

interface InclusionVector {
  leafIdx: number;
  treeSize: number;
  root: string;
  leafHash: string;
  proof: string[] | null;
  wantErr: boolean;
}

(existsSync(VECTORS) ? describe : describe.skip)('conformance vectors', () => {
  test('RFC 6962 roots', () => {
    const { leafInputsHex, leafHashesHex, rootHexByTreeSize } = JSON.parse(read('rfc6962/roots.json'));
    const leaves = (leafInputsHex as string[]).map((input) => leafHash(sha256, Buffer.from(input, 'hex').toString()));
    expect(leaves).toEqual(leafHashesHex);
    expect(Array.from({ length: 9 }, (_, size) => merkleRoot(sha256, leaves.slice(0, size)))).toEqual(
      rootHexByTreeSize,
    );
  });

  test('RFC 6962 inclusion proofs', () => {
    const vectors = Object.entries<InclusionVector>(JSON.parse(read('rfc6962/inclusion.json')));
    const misjudged = vectors.filter(([, { leafIdx, treeSize, root, leafHash, proof, wantErr }]) => {
      const path = (proof ?? []).map(toHex);
      const found = rootFromPath(sha256, { leaf: toHex(leafHash), index: leafIdx, size: treeSize, path });
      return (found === toHex(root)) === wantErr;
    });
    expect(vectors).toHaveLength(98);
    expect(misjudged).toEqual([]);
  });

  test('RFC 8785', () => {
    const names = readdirSync(join(VECTORS, 'jcs/input'));
    expect(names).toHaveLength(6);
    for (const name of names) {
      expect(canonicalJson(JSON.parse(read(`jcs/input/${name}`)))).toBe(read(`jcs/output/${name}`));
    }
  });

  test('RFC 8032', () => {
    const vectors = JSON.parse(read('rfc8032/ed25519.json'));
    expect(vectors).toHaveLength(4);
    for (const { seedHex, publicKeyHex, messageHex, signatureHex } of vectors) {
      const body = Buffer.from(DER_PREFIX.private + seedHex, 'hex').toString('base64');
      const key = parseSigningKey(['-----BEGIN', `PRIVATE KEY-----\n${body}\n-----END`, 'PRIVATE KEY-----'].join(' '));
      expect(key.signer).toBe(publicKeyHex);
      expect(hex(sign(null, bytes(messageHex), key.privateKey))).toBe(signatureHex);
      expect(isSignedBy(bytes(publicKeyHex), bytes(messageHex), bytes(signatureHex))).toBe(true);
      expect(isSignedBy(bytes(publicKeyHex), bytes(`${messageHex}00`), bytes(signatureHex))).toBe(false);
    }
  });

  test("DSSE's pre-authentication encoding", () => {
    const { envelope, pae } = JSON.parse(read('dsse/spec-example.json'));
    expect(signedBytes(fromBase64(envelope.payload), envelope.payloadType)).toEqual(utf8(pae));
  });

  test('an envelope that OpenSSL and cosign accept', () => {
    const { payload, signatures } = JSON.parse(read('interop/envelope.json'));
    const [key] = rawKeys(read('interop/pub.pem'), 'public', 'pub.pem');
    expect(fingerprintOf(sha256, key!)).toBe(signatures[0].keyid);
    expect(isSignedBy(bytes(key!), signedBytes(fromBase64(payload)), fromBase64(signatures[0].sig))).toBe(true);
  });
});
