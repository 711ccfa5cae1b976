import { gathered } from '../group.ts';
import { memoised } from '../memo.ts';
import type { Node, Operation, Program, Span } from './tree.ts';

const NONE: readonly Node[] = [];

const present = (...nodes: (Node | undefined)[]): Node[] => nodes.filter((node) => node !== undefined);

/** In source order. An `unchanged` node has none: open it to look inside. */
export function childrenOf(node: Node): readonly Node[] {
  switch (node.kind) {
    case 'name':
    case 'literal':
    case 'import':
    case 'unchanged':
      return NONE;
    case 'member':
      return [node.object];
    case 'call':
      return [node.callee, ...node.args];
    case 'operation':
      return node.operands;
    case 'collection':
      return node.items;
    case 'pair':
      return [node.key, node.value];
    case 'function':
      return [...node.decorators, ...node.params, ...node.body];
    case 'class':
      return [...node.decorators, ...node.bases, ...node.body];
    case 'assign':
      return present(node.target, node.value);
    case 'if':
      return [node.test, ...node.then, ...node.otherwise];
    case 'loop':
      return [...present(node.key, node.target, node.over, node.test), ...node.body];
    case 'try':
      return [...node.body, ...node.handlers, ...node.otherwise, ...node.cleanup];
    case 'handler':
      return [...node.types, ...node.body];
    case 'with':
      return [...node.items, ...node.body];
    case 'jump':
      return present(node.value);
    case 'block':
      return node.decorators ? [...node.decorators, ...node.body] : node.body;
  }
}

/** Visits each node before its children, which are skipped if `visit` returns false. */
export function walk(nodes: readonly Node[], visit: (node: Node, parent?: Node) => unknown, parent?: Node): void {
  for (const node of nodes) if (visit(node, parent) !== false) walk(childrenOf(node), visit, node);
}

/** Whether any of the nodes, or anything in them, satisfies `holds`. */
export const contains = (nodes: readonly Node[], holds: (node: Node) => boolean): boolean =>
  nodes.some((node) => holds(node) || contains(childrenOf(node), holds));

/** The statements, with each `unchanged` one parsed. */
export const opened = (nodes: readonly Node[]): readonly Node[] =>
  nodes.some(({ kind }) => kind === 'unchanged')
    ? gathered(nodes, (node) => (node.kind === 'unchanged' ? node.open() : [node]))
    : nodes;

/** `a.b.c` for a chain of names, and nothing for any other expression. */
export function dottedName(node: Node | undefined): string | undefined {
  if (node?.kind === 'name') return node.name;
  if (node?.kind !== 'member') return undefined;
  const object = dottedName(node.object);
  return object && `${object}.${node.name}`;
}

/** `c` for `a.b.c`, `a().c` and `c(x)`. */
export function lastName(node: Node | undefined): string | undefined {
  if (node?.kind === 'call') return lastName(node.callee);
  return node?.kind === 'name' || node?.kind === 'member' ? node.name : undefined;
}

export const stringValue = (node: Node | undefined): string | undefined =>
  node?.kind === 'literal' && node.type === 'string' ? node.value : undefined;

/** The value of a named argument, or of a keyed item. */
export function valueNamed(items: readonly Node[], name: string): Node | undefined {
  for (const item of items) if (item.kind === 'pair' && stringValue(item.key) === name) return item.value;
  return undefined;
}

export const positional = (args: readonly Node[]): Node[] => args.filter((arg) => arg.kind !== 'pair');

export const isOperation = <Operator extends string>(
  node: Node | undefined,
  operator: Operator,
): node is Operation & { operator: Operator } => node?.kind === 'operation' && node.operator === operator;

export const textOf = ({ text }: Program, { start, end }: Span): string => text.slice(start, end);

const lineStarts = memoised(({ text }: Program) => {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
});

/** How many of the ascending `offsets` are at or before `offset`. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Counted from 1. */
export const lineOf = (program: Program, { start }: Pick<Span, 'start'>): number =>
  countUpTo(lineStarts(program), start);
