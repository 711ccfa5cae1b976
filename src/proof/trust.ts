import { AegisError } from '../errors.ts';
import type { Header } from './leaves.ts';
import { rawKeys } from './pem.ts';
import { ensure } from './rejection.ts';

/** What the verifier trusts, learnt from somewhere other than the document. Given both, both must hold. */
export interface Trust {
  /** One or more public keys, as PEM. */
  publicKey?: string;
  /** Where the keys came from, for messages. */
  keySource?: string;
  /** A Merkle root, as hex. */
  root?: string;
}

/** What the document must be about. */
export interface Expectations {
  /** The head commit's full id. */
  head?: string;
  /** The merge base's full id. */
  base?: string;
  targetBranch?: string;
}

const ROOT = /^[0-9a-f]{64}$/;
const COMMIT = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

/** Checks the verifier's own settings at once, and returns the check of an intact document against them. */
export function trustCheck(options: Trust & Expectations): (document: Header) => void {
  const { publicKey, keySource = 'the given key', targetBranch } = options;
  const keys = publicKey === undefined ? undefined : rawKeys(publicKey, 'public', keySource);
  const trustedRoot = hexOption(options.root, ROOT, 'The root must be 64 hex digits. Give it whole.');
  const head = hexOption(options.head, COMMIT, 'The head must be a full commit id. Use `git rev-parse`.');
  const base = hexOption(options.base, COMMIT, 'The base must be a full commit id. Use `git merge-base`.');

  return ({ signer, envelope, merkle_root, head_commit, merge_base, target_branch }) => {
    if (trustedRoot) ensureSame('root', merkle_root, trustedRoot);
    if (keys || !trustedRoot) {
      ensure(signer, 'It is unsigned, so only a root that you trust can vouch for it (--root).');
      const against = keys ? `which does not match ${keySource}` : 'and nothing was given to trust';
      const fix = "Give the signer's public key (--pubkey) or a root that you trust (--root).";
      ensure(keys?.includes(signer), `It was signed by ${envelope.signatures[0]?.keyid}, ${against}. ${fix}`);
    }
    ensureSame('head commit', head_commit, head);
    ensureSame('merge base', merge_base, base);
    ensureSame('target branch', target_branch, targetBranch);
  };
}

export function ensureSame(what: string, actual: string | null, expected: string | undefined): void {
  ensure(expected === undefined || actual === expected, `Its ${what} is ${actual ?? 'absent'}, not ${expected}.`);
}

function hexOption(text: string | undefined, shape: RegExp, complaint: string): string | undefined {
  const hex = text?.trim().toLowerCase();
  if (hex !== undefined && !shape.test(hex)) throw new AegisError(complaint);
  return hex;
}
