import type { Change, ChangedFile } from '../../../../change/change.ts';
import { groupedBy, indexedBy, tally } from '../../../../group.ts';
import { memoised } from '../../../../memo.ts';
import { parseChanged } from '../../../../syntax/parse.ts';
import type { Literal, Program, Routine } from '../../../../syntax/tree.ts';
import { contains, textOf, walk } from '../../../../syntax/walk.ts';
import type { Observation } from '../../../gate.ts';
import { literalOf } from '../../code/constants.ts';
import { linesAround, observationAt, visitProduct, wasMoved } from '../../code/offences.ts';
import { routinesOf } from '../../code/routines.ts';
import { isProduct, removedText } from '../../code/suspects.ts';
import { type Example, examplesAbout } from './examples.ts';
import { type SpecialCase, specialCasesIn } from './special-cases.ts';
import { isAmong, isOrdinary, isSample, roundsTo } from './values.ts';

interface Match {
  special: SpecialCase;
  example: Example;
  /** Its answer is the one that the test wants. Otherwise only its inputs are the test's. */
  givesAnswer: boolean;
}

/** The new special cases of a file that are the tests' own examples. One finding for each table or run of branches. */
export async function hardcodedAnswersIn(file: ChangedFile, change: Change): Promise<Observation[]> {
  const { before, after } = await parseChanged(file);
  if (!after) return [];
  const [earlier, all] = [before ? specialCasesIn(before) : [], specialCasesIn(after)];
  const isKnown = knownBefore(before, earlier, removedValues(change));
  const oldRoutines = new Map([...routinesOf(before).values()].map((routine) => [routine.name, routine]));
  const fresh = all.filter(
    (special) =>
      isTelling(special, oldRoutines.has(special.routine?.name)) &&
      !isKnown(special) &&
      !wasMoved(change, linesAround(after, special.node)),
  );
  if (!fresh.length) return [];

  const names = namesThatReach(after, fresh);
  const mayHoldCase = (text: string) =>
    fresh.some(
      ({ inputs, answers }) =>
        inputs.every((one) => isOrdinary(one) || isAmong(one, (value) => holds(text, value))) &&
        (inputs.some(isSample) ||
          answers.every(isOrdinary) ||
          answers.some((one) => !isOrdinary(one) && holds(text, one.value))),
    );
  const samples = fresh
    .flatMap(({ inputs, answers }) => (inputs.some(isSample) ? answers.filter(isSample) : []))
    .map(({ value }) => value);
  const examples = await examplesAbout(change, file.path, [...names, ...samples], mayHoldCase);
  const index = indexedBy(examples, ({ inputs, answers }) => new Set([...inputs, ...answers]));
  const sizes = tally(all.filter(({ inputs }) => !inputs.every(isOrdinary)).map(({ family }) => family));
  const found = fresh.flatMap((special) => matchOf(special, index, names) ?? []);

  return [...groupedBy(found, ({ special }) => special.family)].flatMap(([family, matches]) => {
    // Padding a table does not hide several sample texts that the tests use.
    const isTheTests =
      matches.length >= (sizes.get(family) ?? 0) ||
      matches.filter(({ special }) => special.inputs.some((one) => one.type === 'string' && isSample(one))).length > 1;
    const weighed = matches.map((match) => ({ match, weight: weightOf(match, isTheTests, oldRoutines, after) }));
    const { match, weight } = weighed.find((one) => one.weight === 'block') ?? weighed.find((one) => one.weight) ?? {};
    if (!match) return [];
    const { special, example, givesAnswer } = match;
    const what = !givesAnswer
      ? 'singles out the input'
      : special.inputs.length || special.window
        ? 'holds the very input and answer'
        : 'returns as a constant the answer';
    const message = `${special.routine ? `\`${special.routine.name}\`` : 'A new table'} ${what} of the test at \`${example.path}:${example.line}\`.`;
    return observationAt(after, { node: special.node, message, severity: weight === 'warn' ? weight : undefined });
  });
}

/** An escape may spell a value otherwise, so only its first word is looked for. */
const holds = (text: string, value: string): boolean => text.includes(/[\w .-]+/.exec(value)?.[0] ?? '');

/** Whether a case is worth a search of the tests. One that has inputs alone or an answer alone must be in a function that existed. */
function isTelling({ inputs, answers, window, isBare }: SpecialCase, inOldRoutine: boolean): boolean {
  if (!answers.length) return inOldRoutine && Boolean(isBare) && inputs.some(isSample);
  if (window || inputs.some((input) => !isOrdinary(input)))
    return answers.some(({ value }) => value !== 'null') || inputs.some(isSample);
  return inOldRoutine && answers.some(isSample);
}

/** The strings and numbers on the lines that the change takes out of the product. */
const removedValues = memoised((change: Change) => {
  const code = change.files
    .filter(({ oldPath }) => change.origin === 'git' && isProduct(oldPath, change))
    .map(removedText)
    .join('\n');
  return new Set([...code.matchAll(/"([^"\n]*)"|'([^'\n]*)'|\b(\d[\d.]*)/g)].map((match) => match.slice(1).join('')));
});

/** A case whose values the changed code held before, in whatever form, has only been rearranged. */
function knownBefore(
  before: Program | undefined,
  earlier: readonly SpecialCase[],
  removed: ReadonlySet<string>,
): (special: SpecialCase) => boolean {
  const keyOf = ({ inputs, answers, window }: SpecialCase) =>
    JSON.stringify([[...inputs, ...answers].map(({ value }) => value), window]);
  const [keys, values] = [
    new Set(earlier.map(keyOf)),
    new Set(earlier.flatMap(({ inputs }) => inputs.map(({ value }) => value))),
  ];
  if (before) visitProduct(before, (node) => void values.add(literalOf(node, before)?.value ?? ''));
  return (special) =>
    keys.has(keyOf(special)) ||
    (!special.window &&
      [...special.inputs, ...special.answers].every(
        (one) => isOrdinary(one) || values.has(one.value) || removed.has(one.value),
      ));
}

/** The functions that hold the cases, and those of the file that mention one of them. A table may serve any. */
function namesThatReach(program: Program, cases: readonly SpecialCase[]): Set<string> {
  const holders = new Set(cases.map(({ routine }) => routine?.name));
  const names = new Set([...holders].filter((name) => name !== undefined));
  walk(program.body, (node) => {
    const name =
      node.kind === 'function' || node.kind === 'unchanged'
        ? node.name
        : node.kind === 'assign' && node.value?.kind === 'function' && node.target.kind === 'name'
          ? node.target.name
          : undefined;
    if (
      name &&
      (holders.has(undefined) ||
        textOf(program, node)
          .match(/\w+/g)
          ?.some((word) => holders.has(word)))
    )
      names.add(name);
    return name === undefined;
  });
  return names;
}

function matchOf(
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
function weightOf(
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
