import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { inclusionPath, leafHash, merkleRoot, rootFromPath } from '../../src/proof/merkle.ts';
import { seeded } from '../support/random.ts';

const hex = (bytes?: Uint8Array) => bytes && Buffer.from(bytes).toString('hex');
const leavesOf = (size: number) => Array.from({ length: size }, (_, index) => leafHash(Uint8Array.of(index)));
const SIZES = Array.from({ length: 40 }, (_, index) => index + 1);

/** Level by level, carrying an odd node up unchanged: another road to the same tree. */
function rootByLevels(level: Uint8Array[]): Uint8Array {
  if (level.length === 1) return level[0]!;
  const pair = (left: Uint8Array, right?: Uint8Array) =>
    right ? createHash('sha256').update('\x01').update(left).update(right).digest() : left;
  return rootByLevels(level.flatMap((node, index) => (index % 2 ? [] : [pair(node, level[index + 1])])));
}

test.each(SIZES)('in a tree of %i, each path leads to the root and no altered one does', (size) => {
  const random = seeded(`merkle-${size}`);
  const leaves = leavesOf(size);
  const root = hex(merkleRoot(leaves));
  expect(root).toBe(hex(rootByLevels(leaves)));

  leaves.forEach((leaf, index) => {
    const path = inclusionPath(leaves, index);
    const flipped = (hash: Uint8Array) => hash.with(random(32), 0).with(0, hash[0]! ^ (1 << random(8)));
    const alterations = [
      { leaf: flipped(leaf) },
      { index: index + 1 },
      { index: index - 1 },
      { size: size * 2 },
      { path: [...path, leaf] },
      ...path.map((hash, at) => ({ path: path.with(at, flipped(hash)) })),
      ...path.map((_, at) => ({ path: path.toSpliced(at, 1) })),
    ];
    const rootWith = (alteration: object) => hex(rootFromPath({ leaf, index, size, path, ...alteration }));
    expect(rootWith({})).toBe(root);
    expect(alterations.map(rootWith)).not.toContain(root);
  });
});

test('repeating the last leaf gives another root', () => {
  const leaves = leavesOf(9);
  expect(hex(merkleRoot([...leaves, leaves[8]!]))).not.toBe(hex(merkleRoot(leaves)));
});

test('an inner node cannot pose as a leaf', () => {
  const leaves = leavesOf(2);
  expect(hex(leafHash(Buffer.concat(leaves)))).not.toBe(hex(merkleRoot(leaves)));
});
