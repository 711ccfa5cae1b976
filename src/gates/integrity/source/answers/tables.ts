import { memoised } from '../../../../memo.ts';
import type { Node, Program } from '../../../../syntax/tree.ts';
import { childrenOf, isOperation, lastName } from '../../../../syntax/walk.ts';
import { type Ancestors, shapeOf } from '../../code/offences.ts';
import { isSample } from './values.ts';
import { constantParts, type SpecialCase } from './special-case.ts';

/** The names that a file looks things up in. */
const tablesOf = memoised(
  ({ text }: Program) => new Set([...text.matchAll(LOOKUP)].map((match) => match[1] ?? match[2])),
);

const LOOKUP =
  /\b(\w+)(?:\[[^'"\d\]]|\??\.(?:get\w*|has|iter|find|contains\w*)\((?!['"]))|\b(?:in|of|range) &?(?:\w+\.)?(\w+)/g;

/** Most maps are records. One with words for keys is a table only if something is looked up in it. */
function isLookedUp(node: Node, ancestors: Ancestors, program: Program): boolean {
  const [holder, parent] = [ancestors.at(-2), ancestors.at(-1)];
  if (
    (isOperation(parent, '[]') && parent.operands[0] === node) ||
    (parent?.kind === 'member' && parent.name === 'get')
  )
    return true;
  const assignment = [parent, holder].find((outer) => outer?.kind === 'assign');
  return assignment?.kind === 'assign' && tablesOf(program).has(lastName(assignment.target));
}

export function tableCases(node: Node, ancestors: Ancestors, program: Program): SpecialCase[] {
  const rows = rowsOf(node).flatMap(([row, key, value]) => {
    const [inputs, answers] = [
      key.flatMap((part) => constantParts(part, program) ?? []),
      constantParts(value, program),
    ];
    return answers?.length && (inputs.some(isSample) || (inputs.length && isLookedUp(node, ancestors, program)))
      ? { node: row, inputs, answers }
      : [];
  });
  const family =
    node.kind === 'call' && lastName(node) !== 'of'
      ? shapeOf(program, node.callee)
      : node.kind === 'assign'
        ? (lastName(childrenOf(node.target)[0]) ?? '')
        : `table at ${node.start}`;
  return rows.map((row) => ({ ...row, family }));
}

/** A map's entries, however they are written: as pairs, as rows of a list, or by calls that put them in. */
function rowsOf(node: Node): [row: Node, key: Node[], value: Node | undefined][] {
  if (node.kind === 'assign')
    return isOperation(node.target, '[]') ? [[node, node.target.operands.slice(1), node.value]] : [];
  if (node.kind === 'collection') {
    return node.items.flatMap((item): ReturnType<typeof rowsOf> => {
      if (item.kind === 'pair') return [[item, [item.key], item.value]];
      return item.kind === 'collection' && item.items.length > 1 && item.items.length < 6
        ? [[item, item.items.slice(0, -1), item.items.at(-1)]]
        : [];
    });
  }
  if (node.kind !== 'call' || node.callee.kind !== 'member') return [];
  const isMap = /^(?:put|set|insert|entry|replace)$/.test(node.callee.name)
    ? node.args.length === 2
    : node.callee.name === 'of' && /Map$/.test(lastName(node.callee.object) ?? '');
  return isMap
    ? node.args.flatMap((key, at): ReturnType<typeof rowsOf> => (at % 2 ? [] : [[key, [key], node.args[at + 1]]]))
    : [];
}
