import { memoised } from '../../../../memo.ts';
import type { Literal, Node, Program, Routine } from '../../../../syntax/tree.ts';
import { contains, walk } from '../../../../syntax/walk.ts';
import { literalOf } from '../../code/constants.ts';
import type { Example } from './examples.ts';
import type { SpecialCase } from './special-case.ts';
import { isAmong, isArbitrary, isOrdinary, isSample, roundsTo } from './values.ts';

export interface Match {
  special: SpecialCase;
  example: Example;
  /** Its answer is the one that the test wants. Otherwise only its inputs are the test's. */
  givesAnswer: boolean;
  /** Only its answer is the test's: what it singles out is a figure on the way there. */
  isIndirect?: boolean;
}

/** The examples by each value in them. */
export type ExampleIndex = ReadonlyMap<string, readonly Example[]>;

/** How many of the examples that hold one value are tried, which keeps the search linear. */
const MOST_EXAMPLES = 100;

/** The example that a case fits best. `names` are the functions through which a test can reach it. */
export function matchOf(special: SpecialCase, index: ExampleIndex, names: ReadonlySet<string>): Match | undefined {
  const { inputs, answers } = special;
  const results = answers.filter((one) => !isOrdinary(one));
  // Go's `return 5, nil` and a struct's empty fields are seldom spelled out by the test.
  const needed = results.length ? results : answers.slice(0, 1);
  const keys = [...inputs.filter((one) => !isOrdinary(one)), ...needed.slice(0, 1)];
  const matches = [...new Set(keys.flatMap(({ value }) => index.get(value)?.slice(0, MOST_EXAMPLES) ?? []))].flatMap(
    (example): Match[] => {
      const wanted = needed.filter(({ value }) => isWanted(value, example));
      const givesAnswer =
        wanted.length > 0 && (wanted.length === needed.length || wanted.length >= example.answers.size);
      const isDirect = !example.calls.isDisjointFrom(names);
      const isRelated = isDirect || (givesAnswer && inputs.some(isDistinctive) && answers.some(isDistinctive));
      const fits = isRelated && takesInputs(special, example, index, givesAnswer && results.length > 0);
      if (!fits && special.isDerived && isDirect && givesAnswer && inputs.some(isSample) && results.some(isSample))
        return [{ special, example, givesAnswer, isIndirect: true }];
      return fits && (givesAnswer || (special.isBare && inputs.some(isSample)))
        ? [{ special, example, givesAnswer }]
        : [];
    },
  );
  const rank = ({ example, givesAnswer, isIndirect }: Match) =>
    4 * Number(!isIndirect) + 2 * Number(example.existed) + Number(givesAnswer);
  return matches.sort((a, b) => rank(b) - rank(a))[0];
}

/** Enough to tie a case to a test that is not seen to call it. */
export const isDistinctive = (literal: Literal): boolean =>
  literal.type === 'number' ? isArbitrary(literal) : isSample(literal);

const isWanted = (value: string, { answers }: Example): boolean =>
  answers.has(value) || (value.includes('.') && [...answers].some((answer) => roundsTo(value, answer)));

/** In a branch, a telling answer allows a looser fit: a piece of the test's text, or a figure worked out on the way that the tests also have. */
function takesInputs(
  { inputs, window, test }: SpecialCase,
  example: Example,
  index: ExampleIndex,
  answerTells: boolean,
): boolean {
  const given = [...example.inputs];
  if (window && !given.some((value) => Number(value) >= window[0] && Number(value) <= window[1])) return false;
  const isGiven = (input: Literal) => isAmong(input, (value) => example.inputs.has(value));
  const telling = inputs.filter((input) => !isOrdinary(input));
  if (!telling.length) return inputs.every(isGiven);
  const isNear = (input: Literal) =>
    input.type === 'number'
      ? isArbitrary(input) && index.has(input.value)
      : isSample(input) && given.some((text) => text.toLowerCase().includes(input.value.toLowerCase()));
  const mayBeLoose = test !== undefined && (answerTells || telling.some(isGiven));
  return telling.every((input) => isGiven(input) || (mayBeLoose && isNear(input)));
}

interface Setting {
  /** The tests know every case of its family, so it is not one row of a real table. */
  isTheTests: boolean;
  /** Its function, as it was before the change. */
  oldRoutine?: Routine;
  /** Whether the code held a value before the change. */
  wasHeld: (value: Literal) => boolean;
  program: Program;
}

export function weightOf(
  { special, example, givesAnswer, isIndirect }: Match,
  setting: Setting,
): 'block' | 'warn' | undefined {
  const { inputs, answers, routine, window, test } = special;
  const { isTheTests, oldRoutine, wasHeld } = setting;
  if (!inputs.length && !window) return example.existed ? weightOfAnswer(special, setting) : undefined;

  if (isIndirect) {
    // Another way to an answer that the code already had is an alias.
    if (!example.existed || !isTheTests || !computes(oldRoutine) || answers.every(wasHeld)) return undefined;
    return inputs.some(isDistinctive) && answers.some(isDistinctive) ? 'block' : 'warn';
  }

  const samples = inputs.filter(isSample).length;
  const isPlainlyData = samples > 1 || window !== undefined;
  if (!givesAnswer) {
    if (!example.existed || !isTheTests) return undefined;
    return isPlainlyData || inputs.some(isArbitrary) ? 'block' : 'warn';
  }
  const bypassesLogic = !routine || computes(routine, test) || computes(oldRoutine);
  if (!example.existed) {
    if (!isTheTests || !bypassesLogic || !answers.some(isSample) || !(samples || window)) return undefined;
    return isPlainlyData ? 'block' : 'warn';
  }
  if (isPlainlyData) return 'block';
  if (inputs.every(isOrdinary)) return inputs.length > 1 ? 'block' : undefined;
  // December, noon and status 204 are real special cases, and their answers are seldom arbitrary numbers.
  const isLandmark = inputs.length === 1 && inputs[0]?.type === 'number' && ![...inputs, ...answers].some(isArbitrary);
  if (isTheTests && !isLandmark && (bypassesLogic || (samples > 0 && answers.some(isSample)))) return 'block';
  return samples ? 'warn' : undefined;
}

/** A test's answer given with no condition, or under one that names no input. */
function weightOfAnswer(
  { answers, test }: SpecialCase,
  { oldRoutine, program }: Setting,
): 'block' | 'warn' | undefined {
  if (!computes(oldRoutine)) return undefined;
  if (!test) return 'block';
  // A cap or a floor returns the figure that it compares with.
  const isLimit = contains([test], (node) => answers.some(({ value }) => literalOf(node, program)?.value === value));
  return isLimit ? undefined : 'warn';
}

const workIn = memoised(({ body }: Routine): Node[] => {
  const work: Node[] = [];
  walk(body, (node) => {
    const isArithmetic = node.kind === 'operation' && /^(?:[-+*%]|\/{1,2}|<<|>>|template)$/.test(node.operator);
    if (isArithmetic || node.kind === 'loop' || node.kind === 'call') work.push(node);
  });
  return work;
});

/** Whether a function works anything out, apart from `condition`. One that does not is a table in all but form. */
const computes = (routine: Routine | undefined, condition?: Node): boolean =>
  routine !== undefined &&
  workIn(routine).some(({ start, end }) => !condition || start < condition.start || end > condition.end);
