import { memoised } from '../../../../memo.ts';
import { isLength } from '../../../../syntax/tests/constants.ts';
import type { Literal, Node, Program, Routine } from '../../../../syntax/tree.ts';
import { childrenOf, contains, isOperation, lastName, positional, walk } from '../../../../syntax/walk.ts';
import { literalOf, resolved } from '../../code/constants.ts';
import { isLogging } from '../../code/handlers.ts';
import { type Ancestors, enclosingNamedFunction, shapeOf, visitProduct } from '../../code/offences.ts';
import { isSample } from './values.ts';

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
  /** Nothing but the values decides it, and it does one thing. */
  isBare?: boolean;
}

const EQUALS =
  /^(?:equals\w*|eq|eq_ignore_ascii_case|contentEquals|Equal\w*|DeepEqual|is|isEqual|isclose|isDeepStrictEqual|starts_?[wW]ith|ends_?[wW]ith|Has(?:Pre|Suf)fix|matches!)$/;
const HOLDS = /^(?:includes|has|contains|Contains|indexOf|containsKey)$/;
const WRAPPER =
  /^(?:Some|Ok|of|asList|valueOf|from|new|resolve|to_string|to_owned|into|vec!|Decimal|BigDecimal|str|int|float|list|tuple|set|frozenset|Set|String|[A-Z]\w*)$/;
const MOST_ALTERNATIVES = 64;
const MOST_PARTS = 200;

export function specialCasesIn(program: Program): SpecialCase[] {
  const cases: SpecialCase[] = [];
  visitProduct(program, (node, ancestors) => {
    const routine = enclosingRoutine(ancestors);
    for (const found of [
      ...branchCases(node, ancestors, program),
      ...tableCases(node, ancestors, program),
      ...fixedResult(node, ancestors, program),
    ]) {
      cases.push({ ...found, routine, family: `${routine?.name ?? ''} ${found.family}` });
    }
  });
  return cases;
}

function enclosingRoutine(ancestors: Ancestors): Routine | undefined {
  const holder = ancestors.find((outer) => outer.kind === 'assign' && outer.value?.kind === 'function');
  const assigned =
    holder?.kind === 'assign' && holder.value?.kind === 'function'
      ? { ...holder.value, name: lastName(holder.target) }
      : undefined;
  return enclosingNamedFunction(ancestors) ?? assigned;
}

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

function branchCases(node: Node, ancestors: Ancestors, program: Program): SpecialCase[] {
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
    inputs: [...outer, ...inputs],
    window: windowOf(test, program),
  }));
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

function tableCases(node: Node, ancestors: Ancestors, program: Program): SpecialCase[] {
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
  const isMap = /^(?:put|set|insert|entry)$/.test(node.callee.name)
    ? node.args.length === 2
    : node.callee.name === 'of' && /Map$/.test(lastName(node.callee.object) ?? '');
  return isMap
    ? node.args.flatMap((key, at): ReturnType<typeof rowsOf> => (at % 2 ? [] : [[key, [key], node.args[at + 1]]]))
    : [];
}

/** A function that returns a constant before it does anything else. */
function fixedResult(node: Node, ancestors: Ancestors, program: Program): SpecialCase[] {
  const parent = ancestors.at(-1);
  if (node.kind !== 'jump' || node.jump !== 'return' || parent?.kind !== 'function') return [];
  const isFirst = parent.body.find(({ kind }) => kind !== 'literal') === node;
  const answers = isFirst && parent.params.length ? constantParts(node.value, program) : undefined;
  return answers?.length ? [{ node, inputs: [], answers, family: 'result' }] : [];
}
