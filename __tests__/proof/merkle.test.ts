import { expect, test } from '@jest/globals';
import { inclusionPath, leafHash, merkleRoot, rootFromPath } from '../../src/proof/merkle.ts';
import { nodeSha256 as sha256 } from '../../src/proof/sha256-node.ts';
import { portableSha256 } from '../../src/proof/sha256-portable.ts';
import { seeded } from '../support/random.ts';

const leavesOf = (size: number) => Array.from({ length: size }, (_, index) => leafHash(sha256, `leaf ${index}`));
const SIZES = Array.from({ length: 70 }, (_, index) => index + 1);

/** Level by level, carrying an odd node up unchanged: another road to the same tree, by the other SHA-256. */
function rootByLevels(level: string[]): string {
  if (level.length === 1) return level[0]!;
  const pair = (left: string, right?: string) => (right ? portableSha256.ofHex(`01${left}${right}`) : left);
  return rootByLevels(level.flatMap((node, index) => (index % 2 ? [] : [pair(node, level[index + 1])])));
}

test.each(SIZES)('in a tree of %i, each path leads to the root and no altered one does', (size) => {
  const random = seeded(`merkle-${size}`);
  const leaves = leavesOf(size);
  const root = merkleRoot(sha256, leaves);
  expect(root).toBe(rootByLevels(leaves));

  const flipped = (hash: string) => (BigInt(`0x${hash}`) ^ (1n << BigInt(random(256)))).toString(16).padStart(64, '0');
  leaves.forEach((leaf, index) => {
    const path = inclusionPath(sha256, leaves, index);
    const at = random(path.length || 1);
    const alterations = [
      { leaf: flipped(leaf) },
      { index: index + 1 },
      { index: index - 1 },
      { size: size * 2 },
      { path: [...path, leaf] },
      ...(path.length ? [{ path: path.with(at, flipped(path[at]!)) }, { path: path.toSpliced(at, 1) }] : []),
    ];
    const rootWith = (alteration: object) => rootFromPath(sha256, { leaf, index, size, path, ...alteration });
    expect(rootWith({})).toBe(root);
    expect(alterations.map(rootWith)).not.toContain(root);
  });
});

test('repeating the last leaf gives another root', () => {
  const leaves = leavesOf(9);
  expect(merkleRoot(sha256, [...leaves, leaves[8]!])).not.toBe(merkleRoot(sha256, leaves));
});
