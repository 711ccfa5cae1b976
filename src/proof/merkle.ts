// The tree of RFC 6962, section 2.1.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';

const LEAF_PREFIX = Uint8Array.of(0);
const NODE_PREFIX = Uint8Array.of(1);

export const leafHash = (data: Uint8Array): Uint8Array => sha256(concatBytes(LEAF_PREFIX, data));

const nodeHash = (left: Uint8Array, right: Uint8Array): Uint8Array => sha256(concatBytes(NODE_PREFIX, left, right));

/** How many of `size` leaves go left: the largest power of two below it. */
export function leftSize(size: number): number {
  let left = 1;
  while (left * 2 < size) left *= 2;
  return left;
}

export function merkleRoot(leaves: readonly Uint8Array[]): Uint8Array {
  if (leaves.length <= 1) return leaves[0] ?? sha256(new Uint8Array());
  const split = leftSize(leaves.length);
  return nodeHash(merkleRoot(leaves.slice(0, split)), merkleRoot(leaves.slice(split)));
}

/** The sibling hashes from a leaf up to the root. */
export function inclusionPath(leaves: readonly Uint8Array[], index: number): Uint8Array[] {
  if (leaves.length <= 1) return [];
  const split = leftSize(leaves.length);
  const [left, right] = [leaves.slice(0, split), leaves.slice(split)];
  return index < split
    ? [...inclusionPath(left, index), merkleRoot(right)]
    : [...inclusionPath(right, index - split), merkleRoot(left)];
}

export interface Inclusion {
  leaf: Uint8Array;
  index: number;
  size: number;
  path: readonly Uint8Array[];
}

/** The root that a path leads to, or undefined if it is no path from that index in a tree of that size. */
export function rootFromPath({ leaf, index, size, path }: Inclusion): Uint8Array | undefined {
  if (!Number.isSafeInteger(index) || index < 0 || index >= size || leaf.length !== sha256.outputLen) return undefined;
  const sibling = path.at(-1);
  if (size === 1 || !sibling) return size === 1 && !sibling ? leaf : undefined;
  const split = leftSize(size);
  const isLeft = index < split;
  const subtree = isLeft ? { index, size: split } : { index: index - split, size: size - split };
  const below = rootFromPath({ leaf, ...subtree, path: path.slice(0, -1) });
  return below && (isLeft ? nodeHash(below, sibling) : nodeHash(sibling, below));
}
