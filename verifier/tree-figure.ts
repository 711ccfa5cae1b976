import { GATE_IDS } from '../src/gates/ids.ts';
import { TREE_SIZE } from '../src/proof/leaves.ts';
import { gateName } from '../src/report/claims.ts';
import { type Content, type Markup, markup } from '../src/report/html/markup.ts';
import { toneOfStatus } from '../src/report/html/parts.ts';
import type { TreeNode } from './tree.ts';

const COLUMN = 106;
const ROW = 62;
const BOX = { width: 88, height: 28 };
const LEAF_ROW = Math.ceil(Math.log2(TREE_SIZE));

/** Each leaf's name, in lines that fit its column. */
const LEAF_LABELS = ['Context', 'Inputs', ...GATE_IDS.map(gateName), 'Outputs'].map((name) =>
  name.split(/(?<=^.{7,}) (?=\S+$)/),
);

const LEGEND: Record<TreeNode['role'], string> = {
  computed: 'Computed here from what is disclosed',
  given: 'Given as a bare hash',
  hidden: 'Not in the proof',
};

const everyNode = (node: TreeNode): TreeNode[] => [node, ...node.children.flatMap(everyNode)];

const xOf = ({ start, children }: TreeNode): number =>
  children.length ? children.reduce((sum, child) => sum + xOf(child), 0) / children.length : (start + 0.5) * COLUMN;

const yOf = ({ start, end }: TreeNode): number => (LEAF_ROW - Math.ceil(Math.log2(end - start))) * ROW + 36;

export function treeFigure(root: TreeNode): Markup {
  const nodes = everyNode(root);
  const roles = Object.entries(LEGEND).filter(([role]) => nodes.some((node) => node.role === role));
  return markup`<figure class="card"><div class="tree">
<svg viewBox="0 0 ${TREE_SIZE * COLUMN} ${LEAF_ROW * ROW + 92}" role="img" aria-label="The Merkle tree">
${nodes.map(branches)}${nodes.map(box)}<text class="name" x="${xOf(root)}" y="13">Root</text>
</svg></div>
<figcaption class="legend">${roles.map(([role, text]) => markup`<span><i class="${role} note"></i>${text}</span>`)}</figcaption>
</figure>`;
}

function branches(parent: TreeNode): Content {
  const [x, top] = [xOf(parent), yOf(parent) + BOX.height / 2];
  return parent.children.map((child) => {
    const bottom = yOf(child) - BOX.height / 2;
    const bend = (top + bottom) / 2;
    return markup`<path class="${child.role}" d="M${x} ${top}C${x} ${bend} ${xOf(child)} ${bend} ${xOf(child)} ${bottom}"/>`;
  });
}

function box(node: TreeNode): Markup {
  const { role, hash, status, start, children } = node;
  const labels = children.length ? [] : (LEAF_LABELS[start] ?? []);
  return markup`<g class="${role} ${status ? toneOfStatus(status) : 'note'}" transform="translate(${xOf(node)} ${yOf(node)})">
<title>${hash ?? LEGEND.hidden}</title>
<rect x="${-BOX.width / 2}" y="${-BOX.height / 2}" width="${BOX.width}" height="${BOX.height}" rx="7"/>
<text class="hash" y="4">${hash?.slice(0, 8)}</text>
${labels.map((label, line) => markup`<text class="name" y="${33 + 15 * line}">${label}</text>`)}
</g>`;
}
