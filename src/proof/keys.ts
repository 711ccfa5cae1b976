import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { AegisError } from '../errors.ts';
import { MEBIBYTE, nameOfInput, readText } from '../files.ts';
import { fingerprintOf } from './fingerprint.ts';
import { DER_PREFIX, rawKeys } from './pem.ts';
import { nodeSha256 } from './sha256-node.ts';

export interface SigningKey {
  /** @internal */
  privateKey: KeyObject;
  /** The raw public key, as hex. */
  signer: string;
  /** The public key as PEM, which is what a verifier is given. */
  publicKey: string;
  fingerprint: string;
}

const KEY_FILE_LIMIT = MEBIBYTE;

/** PEM's first line, or how the Base64 of every Ed25519 private key starts. */
const KEY_TEXT = /-----BEGIN|MC4CAQAwBQYDK2Vw/;

function signingKey(privateKey: KeyObject): SigningKey {
  const publicKey = createPublicKey(privateKey);
  const signer = Buffer.from(publicKey.export({ format: 'jwk' }).x ?? '', 'base64url').toString('hex');
  const pem = publicKey.export({ format: 'pem', type: 'spki' }).toString();
  return { privateKey, signer, publicKey: pem, fingerprint: fingerprintOf(nodeSha256, signer) };
}

export const generateSigningKey = (): SigningKey => signingKey(generateKeyPairSync('ed25519').privateKey);

/** Reads PEM text, such as a secret's value. `source` names it in errors. */
export function parseSigningKey(pem: string, source = 'the signing key'): SigningKey {
  const [seed, ...others] = rawKeys(pem, 'private', source);
  if (others.length) throw new AegisError(`${source}: holds several private keys. Keep the one to sign with.`);
  const der = Buffer.from(DER_PREFIX.private + seed, 'hex');
  return signingKey(createPrivateKey({ key: der, format: 'der', type: 'pkcs8' }));
}

/** The text of a key file. A key given in place of its path is refused without being repeated. */
export function readKeyFile(path: string): Promise<string> {
  if (KEY_TEXT.test(path)) throw new AegisError("A key was given in place of a path. Name the key's file.");
  return readText(path, KEY_FILE_LIMIT);
}

export const readSigningKey = async (path: string): Promise<SigningKey> =>
  parseSigningKey(await readKeyFile(path), nameOfInput(path));
