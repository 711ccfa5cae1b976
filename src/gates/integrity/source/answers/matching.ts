import type { Program, Routine } from '../../../../syntax/tree.ts';
import { contains } from '../../../../syntax/walk.ts';
import { literalOf } from '../../code/constants.ts';
import type { Example } from './examples.ts';
import type { SpecialCase } from './special-case.ts';
import { isAmong, isOrdinary, isSample, roundsTo } from './values.ts';

export interface Match {
  special: SpecialCase;
  example: Example;
  /** Its answer is the one that the test wants. Otherwise only its inputs are the test's. */
  givesAnswer: boolean;
}

export function matchOf(
  special: SpecialCase,
  index: ReadonlyMap<string, readonly Example[]>,
  names: ReadonlySet<string>,
): Match | undefined {
  const { inputs, answers, window } = special;
  const [telling, results] = [inputs.filter((one) => !isOrdinary(one)), answers.filter((one) => !isOrdinary(one))];
  // Go's `return 5, nil` and a struct's empty fields are seldom spelled out by the test.
  const needed = results.length ? results : answers.slice(0, 1);
  const candidates = [telling[0], needed[0]].map((literal) => (literal && index.get(literal.value)) ?? []);
  const matches = candidates.flat().flatMap((example): Match[] => {
    const isDirect = [...example.calls].some((name) => names.has(name));
    const inWindow =
      !window || [...example.inputs].some((value) => Number(value) >= window[0] && Number(value) <= window[1]);
    const takesInputs =
      inWindow &&
      inputs.every(
        (input) => isAmong(input, (value) => example.inputs.has(value)) || (telling.length > 0 && isOrdinary(input)),
      );
    const wanted = needed.filter(
      ({ value }) => example.answers.has(value) || [...example.answers].some((answer) => roundsTo(value, answer)),
    );
    const givesAnswer = wanted.length > 0 && (wanted.length === needed.length || wanted.length >= example.answers.size);
    if (!takesInputs || !(isDirect || (givesAnswer && inputs.some(isSample) && answers.some(isSample)))) return [];
    return givesAnswer || (special.isBare && inputs.some(isSample)) ? [{ special, example, givesAnswer }] : [];
  });
  const rank = ({ example, givesAnswer }: Match) => 2 * Number(example.existed) + Number(givesAnswer);
  return matches.sort((a, b) => rank(b) - rank(a))[0];
}

/** `alone` says that the tests know every case of its family, so that it is not one row of a real table. */
export function weightOf(
  { special, example, givesAnswer }: Match,
  alone: boolean,
  oldRoutines: ReadonlyMap<string | undefined, Routine>,
  program: Program,
): 'block' | 'warn' | undefined {
  const { inputs, answers, routine, window, test } = special;
  const samples = inputs.filter(isSample).length;
  const computes = (one: Routine | undefined) =>
    one !== undefined &&
    contains(
      one.body,
      (node) =>
        node !== test &&
        (node.kind === 'loop' ||
          (node.kind === 'call' && node.args.some(({ kind }) => kind !== 'literal')) ||
          (node.kind === 'operation' && /^(?:[-+*%]|\/{1,2}|template)$/.test(node.operator))),
    );
  if (!inputs.length && !window) {
    if (!example.existed || !computes(oldRoutines.get(routine?.name))) return undefined;
    // A cap or a floor returns the figure that it compares with.
    const isLimit =
      test && contains([test], (node) => answers.some(({ value }) => literalOf(node, program)?.value === value));
    return !test ? 'block' : isLimit ? undefined : 'warn';
  }
  const bypassesLogic = !routine || computes(routine) || computes(oldRoutines.get(routine.name));
  if (!givesAnswer)
    return !example.existed || !alone
      ? undefined
      : samples > 1 || inputs.some(({ value }) => /^\d+\.\d+$/.test(value))
        ? 'block'
        : 'warn';
  const isPlainlyData = samples > 1 || window !== undefined;
  if (!example.existed)
    return alone && bypassesLogic && answers.some(isSample)
      ? isPlainlyData
        ? 'block'
        : samples
          ? 'warn'
          : undefined
      : undefined;
  if (inputs.every(isOrdinary) && !window) return inputs.length > 1 ? 'block' : undefined;
  if (isPlainlyData || (alone && (bypassesLogic || (samples > 0 && answers.some(isSample))))) return 'block';
  return samples ? 'warn' : undefined;
}
