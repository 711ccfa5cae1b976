import { concatBytes } from '@noble/hashes/utils.js';
import { canonicalJson, utf8 } from './encoding.ts';
import { type Context, contextOf, TREE_SIZE } from './leaves.ts';
import type { Sha256 } from './sha256.ts';

export const PAYLOAD_TYPE = 'application/vnd.in-toto+json';
export const PREDICATE_TYPE = 'urn:aegis:attestation:v1';
export const ROOT_FILE_NAME = 'aegis-root.txt';

/** The root as a file, for tools that can match only a file's SHA-256. */
export const rootFile = (root: string): string => `${root}\n`;

/** The in-toto Statement that the envelope of an attestation, and of each of its proofs, holds. */
export function statementOf(context: Context, root: string, sha256: Sha256) {
  const commit = context.head_commit ? [{ name: 'head', digest: { gitCommit: context.head_commit } }] : [];
  return {
    _type: 'https://in-toto.io/Statement/v1',
    subject: [...commit, { name: ROOT_FILE_NAME, digest: { sha256: sha256.ofText(rootFile(root)) } }],
    predicateType: PREDICATE_TYPE,
    predicate: { merkle_root: root, tree_size: TREE_SIZE, context: contextOf(context) },
  };
}

export const payloadOf = (sha256: Sha256, context: Context, root: string): Uint8Array =>
  utf8(canonicalJson(statementOf(context, root, sha256)));

/** The bytes that DSSE signs: its pre-authentication encoding. */
export const signedBytes = (payload: Uint8Array, type = PAYLOAD_TYPE): Uint8Array =>
  concatBytes(utf8(`DSSEv1 ${type.length} ${type} ${payload.length} `), payload);
