// The tree of an authentic document, with as much of it filled in as the document shows.
import type { Attestation, Status } from '../src/generated/attestation.ts';
import type { Inclusion, Proof } from '../src/generated/proof.ts';
import { contextOf, gateIndex, hashOfLeaf, leafHashes, TREE_SIZE } from '../src/proof/leaves.ts';
import { leftSize, merkleRoot } from '../src/proof/merkle.ts';
import { portableSha256 as sha256 } from '../src/proof/sha256-portable.ts';

export interface TreeNode {
  /** The leaves beneath it are those from `start` up to, but not including, `end`. */
  start: number;
  end: number;
  /** Worked out from what the document discloses, given by it as a bare hash, or neither. */
  role: 'computed' | 'given' | 'hidden';
  hash?: string;
  /** For a disclosed gate. */
  status?: Status;
  children: TreeNode[];
}

interface Disclosed {
  index: number;
  hash: string;
  status?: Status;
  /** The sibling hashes that are still to be placed, from the leaf upwards. */
  path: readonly string[];
}

export function attestationTree(attestation: Attestation): TreeNode {
  const statuses = new Map(attestation.gate_verdicts.map(({ gate_id, status }) => [gateIndex(gate_id), status]));
  const leaves = leafHashes(sha256, contextOf(attestation), attestation);
  const disclosed = leaves.map((hash, index) => ({ index, hash, status: statuses.get(index), path: [] }));
  return subtree(0, TREE_SIZE, disclosed);
}

export function proofTree(proof: Proof): TreeNode {
  const { gate, inclusion } = proof;
  const leaf = ({ index, salt, path }: Inclusion, value: unknown) => ({
    index,
    path,
    hash: hashOfLeaf(sha256, { index, salt }, value),
  });
  const disclosed = [leaf(inclusion.context, contextOf(proof)), { ...leaf(inclusion.gate, gate), status: gate.status }];
  return subtree(0, TREE_SIZE, disclosed);
}

/** `given` is the hash that the path of a leaf under its sibling gives for this node. */
function subtree(start: number, end: number, disclosed: readonly Disclosed[], given?: string): TreeNode {
  const [first] = disclosed;
  const middle = start + leftSize(end - start);
  const child = (from: number, to: number) => {
    const beneath = disclosed.filter(({ index }) => index >= from && index < to);
    const descended = beneath.map((leaf) => ({ ...leaf, path: leaf.path.slice(0, -1) }));
    return subtree(from, to, descended, first?.path.at(-1));
  };
  const children = end - start > 1 ? [child(start, middle), child(middle, end)] : [];
  const node = { start, end, children };
  if (!first) return given ? { ...node, role: 'given', hash: given } : { ...node, role: 'hidden' };
  if (!children.length) return { ...node, role: 'computed', hash: first.hash, status: first.status };
  return {
    ...node,
    role: 'computed',
    hash: merkleRoot(
      sha256,
      children.flatMap(({ hash }) => hash ?? []),
    ),
  };
}
