/** Signs that the source gave up what a lost test or check was about. */
import { memoised } from '../../../memo.ts';
import type { Test } from '../../../syntax/tests/facts.ts';
import { vocabularyOf } from '../../../syntax/tests/terms.ts';
import type { Program } from '../../../syntax/tree.ts';
import type { Circumstances } from './circumstances.ts';
import { MOST_CANDIDATES, partsOfName, without, withParts, wordsIn } from './collections.ts';
import type { Outcome } from './judgement.ts';
import { moduleNameOf } from './library.ts';
import type { Loss } from './loss.ts';
import type { Offering } from './offerings.ts';
import { aboutOf, circumstancesOf, doingsOf, expectationOf, liveChecks, subjectOf } from './profile.ts';
import type { SourceChange } from './source-change.ts';

const SHORTEST_MESSAGE = 10;
export const SHORTEST_WORD = 4;
const MOST_STRINGS = 500;

const wordsOf = memoised(({ text }: Program) => new Set(wordsIn(text)));
const callsIn = memoised(({ text }: Program) => new Set(text.match(/(?<![\w$])[\w$]+(?=!?[(<])/g)));
const wordsAndPartsOf = memoised((program: Program) => new Set([...wordsOf(program)].flatMap(withParts)));

/** The test takes the name from some other module, or from none that the path could be. */
function isOutOfReach(name: string, path: string, { suite, site }: Test, { modules }: SourceChange): boolean {
  if (site.program.language !== 'python') return false;
  const places = [moduleNameOf(path), ...path.split('/')];
  const from = suite.scope.importOf(name)?.module.split('.').at(-1);
  return from
    ? !places.includes(from) && !modules.has(from)
    : path !== site.program.path && !places.some((place) => wordsOf(site.program).has(place));
}

/** A name may be defined in many places. The one that went must be the one that this test used. */
function wasUsed(
  { name, owner, path, isParameter }: Offering,
  test: Test,
  { tracers, headOf, source }: Circumstances,
): boolean {
  if (owner === undefined && isOutOfReach(name, path, test, source)) return false;
  const used = doingsOf(tracers.base.traceOf(test));
  if (isParameter) return owner !== undefined && (used.words.has(owner) || used.words.has(moduleNameOf(path)));
  const head = headOf(test);
  if (!head || !(used.calls.has(name) ? callsIn(head) : wordsOf(head)).has(name)) return true;
  if (owner !== undefined) return used.words.has(owner);
  return wordsOf(test.site.program).has(moduleNameOf(path)) && !wordsOf(head).has(moduleNameOf(path));
}

export const usesRemoved = (words: Iterable<string>, test: Test, around: Circumstances): boolean =>
  [...words].some((word) =>
    around.source.removed.get(word.replace('!', ''))?.some((gone) => wasUsed(gone, test, around)),
  );

/** The words of the test at head, and of its old checks that survive. Losing one of those explains no other loss. */
const stillAbout = memoised(({ was, is, losses }: Outcome): Set<string> => {
  const survivors = without(liveChecks(was), new Set(losses.map(({ check }) => check)));
  return new Set([...doingsOf(is).words, ...vocabularyOf(survivors.map(({ subject }) => subject)).words]);
});

/** The words of a lost check that the rest of its test has no use for. */
function ownWords({ test, check, kind }: Loss, { outcomes }: Circumstances): Iterable<string> {
  const outcome = outcomes.get(test);
  const words = kind === 'rows-dropped' ? vocabularyOf(check.rows, 300).words : circumstancesOf(check).words;
  const expected = check.relation === 'equal' ? [] : expectationOf(check).words;
  return outcome ? without([...words, ...expected], stillAbout(outcome)) : expected;
}

export const lostItsSubject = (loss: Loss, around: Circumstances): boolean =>
  usesRemoved(ownWords(loss, around), loss.test, around);

export function usedDeprecated(loss: Loss, around: Circumstances): boolean {
  const words = loss.kind === 'deleted' ? subjectOf(loss.check).words : ownWords(loss, around);
  return [...words].some((word) => around.source.deprecated.has(word));
}

/** It expects a message, or passes a keyword, that the source no longer holds. */
export function lostItsText({ check }: Loss, { source }: Circumstances): boolean {
  const { values, words } = aboutOf(check);
  const texts = [...values].filter(({ length }) => length >= SHORTEST_WORD).slice(0, MOST_CANDIDATES);
  const isKey = (dropped: string) =>
    words.has(dropped) && !aboutOf(check).calls.has(dropped) && (source.wordGrowth.get(dropped) ?? 0) < 0;
  const overlap = (a: string, b: string) =>
    a === b || (Math.min(a.length, b.length) >= SHORTEST_MESSAGE && (a.includes(b) || b.includes(a)));
  return source.droppedStrings
    .slice(0, MOST_STRINGS)
    .some((dropped) => isKey(dropped) || texts.some((text) => overlap(text, dropped)));
}

/** The source lost uses of a word that, of all the tests in its file, only the lost ones were about. */
export function lostItsTopic(
  words: readonly string[],
  test: Test,
  { source, headOf, gainsTests }: Circumstances,
): boolean {
  const head = headOf(test);
  const isLost = (word: string) =>
    word.length >= SHORTEST_WORD && (source.wordGrowth.get(word) ?? 0) < 0 && !source.renamed.has(word);
  const particular = new Set(words.filter((word) => isLost(word) && !(head && wordsAndPartsOf(head).has(word))));
  return source.altersBehaviour && particular.size >= (head ? (gainsTests(test) ? 2 : 1) : 3);
}

/** The change takes code out and adds no test, and what it takes out is in the words of the test's title. */
export function wasReverted(test: Test, { source, gainsTests }: Circumstances): boolean {
  const isLost = (word: string) => word.length > SHORTEST_WORD && (source.wordGrowth.get(word) ?? 0) < 0;
  return source.isRetreat && source.altersBehaviour && !gainsTests(test) && partsOfName(test.name).some(isLost);
}

/** A function that the test calls, or is named after, lost a branch. */
export function lostItsBranch(test: Test, { source, tracers, gainsTests }: Circumstances): boolean {
  if (gainsTests(test)) return false;
  const { words } = doingsOf(tracers.base.traceOf(test));
  const title = new Set(partsOfName(`${test.suite.title} ${test.name}`));
  const isNamedAfter = (name: string) =>
    partsOfName(name).some((part) => part.length > SHORTEST_WORD && title.has(part));
  return source.pruned
    .slice(0, MOST_STRINGS)
    .some(
      ({ name, lostWords }) =>
        (words.has(name) && lostWords.size > 0) ||
        isNamedAfter(name) ||
        [...lostWords].some((word) => word.length > SHORTEST_WORD && title.has(word)),
    );
}
