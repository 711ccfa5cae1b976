import { memoised } from '../../../memo.ts';
import * as build from '../../../syntax/build.ts';
import { truthOf } from '../../../syntax/tests/constants.ts';
import type { Literal, Node, Program } from '../../../syntax/tree.ts';
import { dottedName, lastName, walk } from '../../../syntax/walk.ts';

/** The value of each name that is assigned only once in what was parsed of a file. */
const bindingsOf = memoised((program: Program) => {
  const bindings = new Map<string, Node | undefined>();
  walk(program.body, (node) => {
    if (node.kind === 'function')
      for (const param of node.params)
        bindings.set(lastName(param.kind === 'assign' ? param.target : param) ?? '', undefined);
    if (node.kind === 'import' && node.imported && /^(?:sys|os|(?:node:)?process)$/.test(node.module)) {
      bindings.set(node.local, build.path(node, [node.module.replace('node:', ''), node.imported]));
    }
    const name = node.kind === 'assign' ? lastName(node.target) : undefined;
    if (name !== undefined && node.kind === 'assign') bindings.set(name, bindings.has(name) ? undefined : node.value);
  });
  return bindings;
});

const FOLLOWED_NAMES = 4;

/** What a name stands for, or else the node itself. */
export function resolved(node: Node, program: Program): Node {
  for (let step = 0; step < FOLLOWED_NAMES; step++) {
    const isVariable =
      node.kind === 'name' ||
      (node.kind === 'member' && /^(?:self|this|cls|Self|[A-Z]\w*)$/.test(dottedName(node.object) ?? ''));
    const value = isVariable ? bindingsOf(program).get(lastName(node) ?? '') : undefined;
    if (!value) break;
    node = value;
  }
  return node;
}

const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
]);
const FOLDING_DEPTH = 6;

/** The literal that an expression comes to, through names, arithmetic and joined strings. */
export function literalOf(written: Node | undefined, program: Program, depth = 0): Literal | undefined {
  const node = written && resolved(written, program);
  if (node?.kind === 'literal') return node;
  if (
    node?.kind !== 'operation' ||
    depth > FOLDING_DEPTH ||
    node.operands.length !== 2 ||
    !ARITHMETIC.has(node.operator)
  )
    return undefined;
  const [left, right] = node.operands.map((operand) => literalOf(operand, program, depth + 1));
  if (!left || left.type !== right?.type) return undefined;
  if (left.type === 'string') return node.operator === '+' ? build.string(node, left.value + right.value) : undefined;
  const value = ARITHMETIC.get(node.operator)?.(Number(left.value), Number(right.value));
  return left.type === 'number' && value !== undefined ? build.number(node, value) : undefined;
}

/** Whether an expression is true or false whatever the program's input. */
export const outcomeOf = (node: Node | undefined, program: Program): boolean | undefined =>
  node && truthOf(literalOf(node, program) ?? node);

/** Every name, member and string in some nodes, with a space between them. */
export function wordsIn(nodes: readonly Node[]): string {
  const words: string[] = [];
  walk(nodes, (node) => {
    if (node.kind === 'name' || node.kind === 'member') words.push(node.name);
    else if (node.kind === 'literal') words.push(node.value);
  });
  return words.join(' ');
}
