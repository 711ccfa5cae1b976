import type { Literal, Node, Program, Routine } from '../../../../syntax/tree.ts';
import { childrenOf, isOperation, lastName } from '../../../../syntax/walk.ts';
import { literalOf, resolved } from '../../code/constants.ts';

/** A place where the source singles out particular inputs, or gives a fixed answer. */
export interface SpecialCase {
  node: Node;
  routine?: Routine;
  /** The values that the input must have, all of them. */
  inputs: Literal[];
  /** Where a number must lie, if it is hemmed in closely. */
  window?: [low: number, high: number];
  /** The values of its result, if that is written out in full. */
  answers: Literal[];
  /** The cases of one table, or those of one function that test the same thing, share this. */
  family: string;
  /** Its condition, if it has one. */
  test?: Node;
  /** It singles out a figure that the function has worked out, which a test's inputs need not hold. */
  isDerived?: boolean;
  /** Nothing but the values decides it, and it does one thing. */
  isBare?: boolean;
}

export const WRAPPER =
  /^(?:Some|Ok|of|asList|valueOf|from|new|resolve|to_string|to_owned|into|vec!|Decimal|BigDecimal|str|int|float|list|tuple|set|frozenset|Set|String|[A-Z]\w*)$/;
const MOST_PARTS = 200;

/** The literals of a value that is written out in full, or nothing if any of it is computed. */
export function constantParts(
  written: Node | undefined,
  program: Program,
  budget = { parts: MOST_PARTS },
): Literal[] | undefined {
  if (!written || budget.parts-- < 0) return undefined;
  const literal = literalOf(written, program);
  if (literal) return [literal];
  const node = resolved(written, program);
  const parts =
    node.kind === 'pair'
      ? [node.value]
      : node.kind === 'call' && WRAPPER.test(lastName(node) ?? '')
        ? node.args.length || node.callee.kind !== 'member'
          ? node.args
          : [node.callee.object]
        : node.kind === 'collection' || isOperation(node, '&')
          ? childrenOf(node)
          : undefined;
  const literals = parts?.map((part) => constantParts(part, program, budget));
  return literals?.every((part) => part !== undefined) ? literals.flat() : undefined;
}
