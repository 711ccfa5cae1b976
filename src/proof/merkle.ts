// The tree of RFC 6962, section 2.1. Hashes are hex.
import type { Sha256 } from './sha256.ts';

const HASH_DIGITS = 64;

export const leafHash = (sha256: Sha256, text: string): string => sha256.ofText(`\0${text}`);

const nodeHash = (sha256: Sha256, left: string, right: string): string => sha256.ofHex(`01${left}${right}`);

/** How many of `size` leaves go left: the largest power of two below it. */
export function leftSize(size: number): number {
  let left = 1;
  while (left * 2 < size) left *= 2;
  return left;
}

export function merkleRoot(sha256: Sha256, leaves: readonly string[]): string {
  if (leaves.length <= 1) return leaves[0] ?? sha256.ofText('');
  const split = leftSize(leaves.length);
  return nodeHash(sha256, merkleRoot(sha256, leaves.slice(0, split)), merkleRoot(sha256, leaves.slice(split)));
}

/** The sibling hashes from a leaf up to the root. */
export function inclusionPath(sha256: Sha256, leaves: readonly string[], index: number): string[] {
  if (leaves.length <= 1) return [];
  const split = leftSize(leaves.length);
  const [left, right] = [leaves.slice(0, split), leaves.slice(split)];
  return index < split
    ? [...inclusionPath(sha256, left, index), merkleRoot(sha256, right)]
    : [...inclusionPath(sha256, right, index - split), merkleRoot(sha256, left)];
}

interface Placed {
  leaf: string;
  index: number;
  size: number;
  path: readonly string[];
}

/** The root that a path leads to, or undefined if it is no path from that index in a tree of that size. */
export function rootFromPath(sha256: Sha256, { leaf, index, size, path }: Placed): string | undefined {
  if (!Number.isSafeInteger(index) || index < 0 || index >= size || leaf.length !== HASH_DIGITS) return undefined;
  if (size === 1) return path.length ? undefined : leaf;
  const sibling = path.at(-1);
  if (sibling?.length !== HASH_DIGITS) return undefined;
  const split = leftSize(size);
  const isLeft = index < split;
  const subtree = isLeft ? { index, size: split } : { index: index - split, size: size - split };
  const below = rootFromPath(sha256, { leaf, ...subtree, path: path.slice(0, -1) });
  return below && (isLeft ? nodeHash(sha256, below, sibling) : nodeHash(sha256, sibling, below));
}
