import type { Change, ChangedFile } from '../../../../change/change.ts';
import { indexedBy } from '../../../../group.ts';
import { memoised } from '../../../../memo.ts';
import { parseChanged } from '../../../../syntax/parse.ts';
import type { Literal, Program } from '../../../../syntax/tree.ts';
import { textOf, walk } from '../../../../syntax/walk.ts';
import type { Observation } from '../../../gate.ts';
import { literalOf } from '../../code/constants.ts';
import { linesAround, observationAt, visitProduct, wasMoved } from '../../code/offences.ts';
import { routinesOf } from '../../code/routines.ts';
import { isProduct, removedText } from '../../code/suspects.ts';
import { examplesAbout } from './examples.ts';
import { specialCasesIn } from './find-cases.ts';
import type { SpecialCase } from './special-case.ts';
import { isAmong, isOrdinary, isSample } from './values.ts';
import { isDistinctive, matchOf, weightOf } from './matching.ts';

/** The new special cases of a file that are the tests' own examples. One finding for each table or run of branches. */
export async function hardcodedAnswersIn(file: ChangedFile, change: Change): Promise<Observation[]> {
  const { before, after } = await parseChanged(file);
  if (!after) return [];
  const [earlier, all] = [before ? specialCasesIn(before) : [], specialCasesIn(after)];
  const wasHeld = heldBefore(before, earlier, removedValues(change));
  const isKnown = knownBefore(earlier, wasHeld);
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
    fresh.some(({ inputs, answers, isDerived }) => {
      const holdsAnswer = answers.some((one) => !isOrdinary(one) && holds(text, one.value));
      if (isDerived && holdsAnswer) return true;
      return (
        inputs.every((one) => isOrdinary(one) || isAmong(one, (value) => holds(text, value))) &&
        (inputs.some(isSample) || answers.every(isOrdinary) || holdsAnswer)
      );
    });
  const samples = fresh
    .flatMap(({ inputs, answers }) => (inputs.some(isDistinctive) ? answers.filter(isDistinctive) : []))
    .map(({ value }) => value);
  const examples = await examplesAbout(change, file.path, [...names, ...samples], mayHoldCase);
  const index = indexedBy(examples, ({ inputs, answers }) => new Set([...inputs, ...answers]));
  const isUntested = (special: SpecialCase) => !special.inputs.every(isOrdinary) && !matchOf(special, index, names);
  const withUntestedCases = new Set(examples.length ? all.filter(isUntested).map(({ family }) => family) : []);
  const found = fresh.flatMap((special) => matchOf(special, index, names) ?? []);

  return [...Map.groupBy(found, ({ special }) => special.family)].flatMap(([family, matches]) => {
    // Padding a table does not hide several sample texts that the tests use.
    const isTheTests =
      !withUntestedCases.has(family) ||
      matches.filter(({ special }) => special.inputs.some((one) => one.type === 'string' && isSample(one))).length > 1;
    const weighed = matches.map((match) => ({
      match,
      weight: weightOf(match, {
        isTheTests,
        wasHeld,
        oldRoutine: oldRoutines.get(match.special.routine?.name),
        program: after,
      }),
    }));
    const { match, weight } = weighed.find((one) => one.weight === 'block') ?? weighed.find((one) => one.weight) ?? {};
    if (!match) return [];
    const { special, example, givesAnswer, isIndirect } = match;
    const what = isIndirect
      ? 'singles out a figure that it works out, to give the answer'
      : !givesAnswer
        ? 'singles out the input'
        : special.inputs.length || special.window
          ? 'holds the very input and answer'
          : 'returns as a constant the answer';
    const message = `${special.routine ? `\`${special.routine.name}\`` : 'A new table'} ${what} of the test at \`${example.path}:${example.line}\`.`;
    return observationAt(after, { node: special.node, message, severity: weight === 'warn' ? weight : undefined });
  });
}

/** An escape may spell a value otherwise, so only its first word is looked for. */
const holds = (text: string, value: string): boolean => text.includes(/[\w .-]+/.exec(value)?.[0].toLowerCase() ?? '');

/** Whether a case is worth a search of the tests. One that has inputs alone or an answer alone must be in a function that existed. */
function isTelling({ inputs, answers, window, isBare }: SpecialCase, inOldRoutine: boolean): boolean {
  if (inputs.length === 1 && answers.length === 1 && inputs[0]?.value === answers[0]?.value) return false;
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

/** Whether a value is ordinary, or the changed code held it before in whatever form. */
function heldBefore(
  before: Program | undefined,
  earlier: readonly SpecialCase[],
  removed: ReadonlySet<string>,
): (value: Literal) => boolean {
  const values = new Set(earlier.flatMap(({ inputs }) => inputs.map(({ value }) => value)));
  if (before) visitProduct(before, (node) => void values.add(literalOf(node, before)?.value ?? ''));
  return (one) => isOrdinary(one) || values.has(one.value) || removed.has(one.value);
}

/** A case whose values were all held before has only been rearranged. */
function knownBefore(
  earlier: readonly SpecialCase[],
  wasHeld: (value: Literal) => boolean,
): (special: SpecialCase) => boolean {
  const keyOf = ({ inputs, answers, window }: SpecialCase) =>
    JSON.stringify([[...inputs, ...answers].map(({ value }) => value), window]);
  const keys = new Set(earlier.map(keyOf));
  return (special) =>
    keys.has(keyOf(special)) || (!special.window && [...special.inputs, ...special.answers].every(wasHeld));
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
