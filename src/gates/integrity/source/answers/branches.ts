import { memoised } from '../../../../memo.ts';
import { isLength } from '../../../../syntax/tests/constants.ts';
import type { Literal, Node, Program } from '../../../../syntax/tree.ts';
import { childrenOf, contains, isOperation, lastName, positional, walk } from '../../../../syntax/walk.ts';
import { literalOf, resolved } from '../../code/constants.ts';
import { isLogging } from '../../code/handlers.ts';
import { type Ancestors, enclosingFunction } from '../../code/offences.ts';
import { constantParts, type SpecialCase, WRAPPER } from './special-case.ts';
import { isOrdinary } from './values.ts';

const EQUALS =
  /^(?:equals\w*|eq|eq_ignore_ascii_case|contentEquals|Equal\w*|DeepEqual|is|isEqual|isclose|isDeepStrictEqual|starts_?[wW]ith|ends_?[wW]ith|Has(?:Pre|Suf)fix|matches!)$/;
const HOLDS = /^(?:includes|has|contains|Contains|indexOf|containsKey)$/;
const MOST_ALTERNATIVES = 64;

export function branchCases(node: Node, ancestors: Ancestors, program: Program): SpecialCase[] {
  const [test, then, otherwise] =
    node.kind === 'if'
      ? [node.test, node.then, node.otherwise]
      : isOperation(node, '?:')
        ? [node.operands[0], node.operands.slice(1, 2), node.operands.slice(2)]
        : [];
  if (!test || !then || !otherwise) return [];
  const isInverted = isOperation(test, '!=');
  const outcome = (isInverted ? otherwise : then).filter((statement) => !isLogging(statement));
  if (
    !outcome.length ||
    outcome.length > 3 ||
    contains(outcome, (part) => part.kind === 'jump' && part.jump === 'throw')
  )
    return [];
  const answers = constantParts(resultOf(outcome), program) ?? [];
  const parent = ancestors.at(-1);
  const outer =
    parent?.kind === 'if' && parent.then.length === 1 && parent.then[0] === node
      ? (pinsOf(parent.test, program)[0] ?? [])
      : [];
  const family = subjectOf(test, program);
  const isBare =
    outcome.length === 1 &&
    outcome[0]?.kind !== 'call' &&
    !contains([test], (part) => part.kind === 'member' || isOperation(part, '!'));
  const condition = isInverted ? { ...test, operator: '==' } : test;
  return pinsOf(condition, program).map((inputs) => ({
    node,
    test,
    family,
    answers,
    isBare,
    isDerived: pinsDerived(condition, ancestors, program),
    inputs: [...outer, ...inputs],
    window: windowOf(test, program),
  }));
}

/** `usual && x != 1900` and `usual || x == 1900` single an input out with no branch. */
export function exceptionCases(node: Node, program: Program): SpecialCase[] {
  const value = node.kind === 'jump' ? node.value : undefined;
  const operator = isOperation(value, '&&') ? '!=' : isOperation(value, '||') ? '==' : undefined;
  if (!value || !operator) return [];
  return childrenOf(value).flatMap((test): SpecialCase[] => {
    if (!isOperation(test, operator) || !test.operands.some(({ kind }) => kind === 'name')) return [];
    const inputs = test.operands.flatMap((operand) => constantParts(operand, program) ?? []);
    return [{ node, test, inputs, answers: [], isBare: true, family: subjectOf(test, program) }];
  });
}

const localsOf = memoised((routine: Node) => {
  const locals = new Set<string | undefined>();
  walk([routine], (node) => {
    if (node.kind === 'assign' && node.target.kind === 'name' && node.value && isWorkedOut(node.value))
      locals.add(node.target.name);
  });
  return locals;
});

const isWorkedOut = (node: Node): boolean =>
  node.kind === 'call' || (node.kind === 'operation' && /^(?:[-+*]|\/{1,2}|template)$/.test(node.operator));

/** Whether a condition asks a computed value, or a variable that holds one, to be one particular value. */
function pinsDerived(test: Node, ancestors: Ancestors, program: Program): boolean {
  const routine = enclosingFunction(ancestors);
  const isDerived = (side: Node) =>
    isWorkedOut(side) || (side.kind === 'name' && routine && localsOf(routine).has(side.name));
  return contains([test], (node) => {
    const sides = isOperation(node, '==') || isOperation(node, 'matches') ? node.operands : [];
    const pins = sides.flatMap((side) => literalOf(side, program) ?? []);
    return (
      pins.length === 1 && !pins.every(isOrdinary) && sides.some((side) => !literalOf(side, program) && isDerived(side))
    );
  });
}

function resultOf(statements: readonly Node[]): Node | undefined {
  const last = statements.findLast((node) => node.kind !== 'jump' || node.value);
  return last?.kind === 'block'
    ? resultOf(last.body)
    : last?.kind === 'jump' || last?.kind === 'assign'
      ? last.value
      : last;
}

/** What a condition compares, with its constants left out. */
function subjectOf(test: Node, program: Program): string {
  const names = new Set<string>();
  walk([test], (node) => {
    if (node.kind === 'name' && !constantParts(node, program)) names.add(node.name);
    else if (node.kind === 'member' || isOperation(node, '%')) names.add(lastName(node) ?? '%');
  });
  return [...names].join();
}

/** The ways to satisfy a condition, each as the values that it pins the input to. */
function pinsOf(written: Node, program: Program, depth = 0): Literal[][] {
  const test = depth < 8 ? resolved(written, program) : undefined;
  if (test?.kind !== 'operation' && test?.kind !== 'call') return [[]];
  const constants = (nodes: readonly Node[]) => nodes.flatMap((node) => constantParts(node, program) ?? []);
  const choices = (node: Node | undefined): Literal[][] => {
    const list = node && resolved(node, program);
    const items =
      list?.kind === 'collection' || (list?.kind === 'operation' && /or_pattern|union_pattern/.test(list.operator))
        ? childrenOf(list)
        : list?.kind === 'call' && WRAPPER.test(lastName(list) ?? '')
          ? list.args
          : undefined;
    if (items?.length === 1 && items[0]?.kind === 'collection') return choices(items[0]);
    return items?.length ? items.slice(0, MOST_ALTERNATIVES).map((item) => constants([item])) : [[]];
  };
  if (test.kind === 'call') {
    const [name = '', receiver] = [lastName(test), test.callee.kind === 'member' ? test.callee.object : undefined];
    const pattern = name === 'test' ? literalOf(receiver, program) : undefined;
    if (pattern) return [[{ ...pattern, value: pattern.value.replace(/^\^|\$$|\\(?=\W)/g, '') }]];
    if (HOLDS.test(name)) return constants(test.args).length ? [constants(test.args)] : choices(receiver);
    return [
      EQUALS.test(name) ? constants([...(receiver ? [receiver] : []), ...positional(test.args).slice(0, 2)]) : [],
    ];
  }
  const { operator, operands } = test;
  const [left, right] = operands;
  if (operator === '||')
    return operands.flatMap((operand) => pinsOf(operand, program, depth + 1)).slice(0, MOST_ALTERNATIVES);
  if (operator === '&&') {
    return operands.reduce<Literal[][]>(
      (ways, operand) =>
        pinsOf(operand, program, depth + 1)
          .flatMap((pins) => ways.map((way) => [...way, ...pins]))
          .slice(0, MOST_ALTERNATIVES),
      [[]],
    );
  }
  if (operator === 'in') return left && constants([left]).length ? [constants([left])] : choices(right);
  if (operator === 'matches' && right?.kind === 'operation') return choices(right);
  if (operator === '==' || operator === 'matches')
    return left && (isOperation(left, '%') || isOperation(left, 'typeof') || isLength(left))
      ? [[]]
      : [constants(operands)];
  // `abs(x - 2.3) < 1e-9` is how one says `==` of a float.
  const difference =
    /^<=?$/.test(operator) && left?.kind === 'call' && /^f?abs$/i.test(lastName(left) ?? '')
      ? (left.args[0] ?? childrenOf(left.callee)[0])
      : undefined;
  return [isOperation(difference, '-') ? constants(difference.operands) : []];
}

/** A range this narrow, as a share of its bounds, admits little but one value. */
const NARROW = 0.1;

function windowOf(test: Node, program: Program): SpecialCase['window'] {
  if (
    !isOperation(test, '&&') ||
    !test.operands.every((side) => side.kind === 'operation' && /^[<>]=?$/.test(side.operator))
  )
    return undefined;
  const bounds = test.operands
    .flatMap(childrenOf)
    .flatMap((side) => literalOf(side, program) ?? [])
    .map(({ value }) => Number(value));
  const [low = NaN, high = NaN] = bounds.sort((a, b) => a - b);
  return bounds.length === 2 && high - low <= NARROW * Math.abs(high) && high - low <= 2 ? [low, high] : undefined;
}
