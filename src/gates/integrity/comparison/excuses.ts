/**
 * Reasons, each particular to one test or check, why the change may drop or rewrite it. Only the removal of the very
 * thing tested clears a loss. Every other reason turns it into a warning.
 */
import { indexedBy } from '../../../group.ts';
import { memoised } from '../../../memo.ts';
import { rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, type Vocabulary, vocabularyOf } from '../../../syntax/tests/terms.ts';
import type { Program } from '../../../syntax/tree.ts';
import { lastName } from '../../../syntax/walk.ts';
import type { Tracers } from './affected.ts';
import { MOST_CANDIDATES, partsOfName, share, without, withParts, wordsIn } from './collections.ts';
import type { Outcome } from './judgement.ts';
import { moduleNameOf } from './library.ts';
import { isGrave, type Loss } from './loss.ts';
import { areRelated } from './matching.ts';
import { producersOf } from './mocking.ts';
import type { Offering } from './offerings.ts';
import { circumstancesOf, doingsOf, expectationOf, liveChecks, subjectOf } from './profile.ts';
import type { SourceChange } from './source-change.ts';

export interface Circumstances {
  source: SourceChange;
  tracers: Tracers;
  outcomes: ReadonlyMap<Test, Outcome>;
  /** The file that a test stood in, at head. */
  headOf(test: Test): Program | undefined;
  /** New tests join its file, so the change does more there than take behaviour out. */
  gainsTests(test: Test): boolean;
  /** A new test on the same matter as one that is gone. */
  replacementOf(test: Test, behaviourChanged: boolean): Test | undefined;
  /** Every value that a new or rewritten check is given. */
  newInputs(): ReadonlySet<string>;
}

const SHORTEST_MESSAGE = 10;
const SHORTEST_WORD = 4;
const MOST_STRINGS = 500;
const BUILT_IN = /^(round|sum|len|int|float|str|abs|min|max|pow|sorted|list|Math|Number|String)$/;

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

/** Some behaviour changed, and it is not plain that the test has nothing to do with it. */
function meetsNewBehaviour(test: Test, { source, tracers }: Circumstances): boolean {
  const { words } = doingsOf(tracers.base.traceOf(test));
  const subjects = [...words].filter((word) => source.isAffected.has(word) || test.suite.scope.importOf(word));
  return source.altersBehaviour && (!subjects.length || subjects.some((word) => source.isAffected.get(word) !== false));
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

const usesRemoved = (words: Iterable<string>, test: Test, around: Circumstances): boolean =>
  [...words].some((word) =>
    around.source.removed.get(word.replace('!', ''))?.some((gone) => wasUsed(gone, test, around)),
  );

const aboutOf = memoised((check: Check): Vocabulary =>
  vocabularyOf([check.subject, check.expected, check.message, ...check.rows], 300),
);

/** The words of the test at head, and of its old checks that survive. Losing one of those explains no other loss. */
const stillAbout = memoised(({ was, is, losses }: Outcome): Set<string> => {
  const survivors = without(liveChecks(was), new Set(losses.map(({ check }) => check)));
  return new Set([...doingsOf(is).words, ...vocabularyOf(survivors.map(({ subject }) => subject)).words]);
});

function lostItsSubject({ test, check, kind }: Loss, around: Circumstances): boolean {
  const outcome = around.outcomes.get(test);
  const words = kind === 'rows-dropped' ? vocabularyOf(check.rows, 300).words : circumstancesOf(check).words;
  const expected = check.relation === 'equal' ? [] : expectationOf(check).words;
  return usesRemoved(outcome ? without([...words, ...expected], stillAbout(outcome)) : expected, test, around);
}

/** It expects a message, or passes a keyword, that the source no longer holds. */
function lostItsText({ check }: Loss, { source }: Circumstances): boolean {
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

const spelled = ({ words, values }: Vocabulary): string[] => [
  ...words,
  ...[...values].filter((value) => /^\D[^\n]{0,80}$/.test(value)).flatMap(wordsIn),
];

/** The source lost uses of a word that, of all the tests in its file, only the lost ones were about. */
function lostItsTopic(words: readonly string[], test: Test, { source, headOf, gainsTests }: Circumstances): boolean {
  const head = headOf(test);
  const isLost = (word: string) =>
    word.length >= SHORTEST_WORD && (source.wordGrowth.get(word) ?? 0) < 0 && !source.renamed.has(word);
  const particular = new Set(words.filter((word) => isLost(word) && !(head && wordsAndPartsOf(head).has(word))));
  return source.altersBehaviour && particular.size >= (head ? (gainsTests(test) ? 2 : 1) : 3);
}

/** A function that the test calls, or is named after, lost a branch. */
function lostItsBranch(test: Test, { source, tracers, gainsTests }: Circumstances): boolean {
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

/** The words that tell two checks apart are ones that the source lost or gained. */
function followsSource(before: Check, after: Check, { source }: Circumstances): boolean {
  const growth = (word: string) => source.wordGrowth.get(word) ?? 0;
  const [was, is] = [new Set(spelled(aboutOf(before))), new Set(spelled(aboutOf(after)))];
  return without(was, is).some((word) => growth(word) < 0) || without(is, was).some((word) => growth(word) > 0);
}

/** The test reaches the same inputs by other calls, and checks what those give. */
function takesAnotherRoute({ check, counterpart }: Loss, { was, is }: Outcome): boolean {
  const [old, current] = [doingsOf(was), doingsOf(is)];
  const given = subjectOf(check).values;
  const isRerouted =
    share(current.calls, old.calls) < 1 ||
    (share(old.calls, current.calls) < 1 && counterpart?.relation === check.relation);
  return (
    counterpart !== undefined &&
    [...subjectOf(counterpart).words].some((word) => !BUILT_IN.test(word)) &&
    isRerouted &&
    (given.size
      ? share(given, current.values) >= 0.5
      : areRelated(check, counterpart) || share(old.values, current.values) >= 0.5)
  );
}

/** The test was brought in line with new behaviour: it makes other checks, as firm, about the same things. */
const isReworked = memoised(({ gained, losses, was, is }: Outcome): boolean => {
  const isFirm = (check: Check) => !check.isVacuous && (rankOf(check) >= 3 || check.subject.kind === 'call');
  const expectsOtherwise = losses.some(({ kind }) => kind === 'changed');
  return expectsOtherwise || ([...gained].some(isFirm) && share(doingsOf(was).calls, doingsOf(is).calls) >= 0.5);
});

/** The test now does something in terms that the source has gained, or has stopped using terms that it lost. */
function actsFollowSource({ was, is }: Outcome, { wordGrowth }: SourceChange): boolean {
  const [old, current] = [doingsOf(was).words, doingsOf(is).words];
  const fresh = without(current, old);
  return (
    fresh.some((word) => (wordGrowth.get(word) ?? 0) > 0) ||
    (fresh.length > 0 && without(old, current).some((word) => (wordGrowth.get(word) ?? 0) < 0))
  );
}

const warning = (loss: Loss, because: string): Loss => ({ ...loss, isMild: true, because });
const rewritten = (loss: Loss, because: string): Loss =>
  loss.counterpart ? { ...loss, kind: 'changed', because } : warning(loss, because);

/** The words of what a test does, less those that it only prints. */
function substantialWords(trace: Trace): string[] {
  const printed = vocabularyOf(
    trace.acts.filter((act) => /^(print(ln!?)?|log|Logf?|debug)$/.test(lastName(act) ?? '')),
  ).words;
  const checked = vocabularyOf(trace.checks.map(({ subject }) => subject)).words;
  return [...doingsOf(trace).words].filter((word) => checked.has(word) || !printed.has(word));
}

function excuseDeletion(test: Test, losses: Loss[], around: Circumstances): Loss[] {
  const doings = doingsOf(around.tracers.base.traceOf(test));
  const used = substantialWords(around.tracers.base.traceOf(test));
  const isSuperseded = (word: string) =>
    around.source.removed.get(word)?.every((gone) => around.source.superseded.has(gone));
  if (
    usesRemoved(
      used.filter((word) => !isSuperseded(word)),
      test,
      around,
    )
  )
    return [];
  if (usesRemoved(used, test, around))
    return losses.map((loss) => warning(loss, 'its subject gave way to a new function'));
  const isParameter = (word: string) => around.source.removed.get(word)?.every(({ isParameter }) => isParameter);
  if (usesRemoved(partsOfName(test.name).filter(isParameter), test, around))
    return losses.map((loss) => warning(loss, 'a parameter that it is named after is gone'));
  const left = losses.filter((loss) => !lostItsSubject(loss, around));
  const replacement = around.replacementOf(test, meetsNewBehaviour(test, around));
  const words = [
    ...spelled(doings),
    ...partsOfName(test.name),
    ...left.slice(0, MOST_CANDIDATES).flatMap(({ check }) => spelled(expectationOf(check))),
  ];
  let because: string | undefined;
  if (replacement) because = 'a new test on the same matter takes its place';
  else if (left.slice(0, MOST_CANDIDATES).some((loss) => lostItsText(loss, around)))
    because = 'text that it used is gone from the source too';
  else if (lostItsTopic(words, test, around) || lostItsBranch(test, around))
    because = 'code on the same matter is gone from the source too';
  return because ? left.map((loss) => warning(loss, because)) : left;
}

function excuseEdit(loss: Loss, around: Circumstances): Loss | [] {
  const { kind, test, check, counterpart } = loss;
  const { source } = around;
  const outcome = around.outcomes.get(test);
  if (kind === 'mocked' && usesRemoved(subjectOf(check).calls, test, around)) return [];
  const isRenamed =
    kind === 'removed' &&
    counterpart &&
    keyOf(check.expected) === keyOf(counterpart.expected) &&
    producersOf(check).some((name) => source.renamed.has(name));
  if (isRenamed && loss.isMild) return [];
  if (!outcome || !isGrave(loss) || (kind !== 'removed' && kind !== 'rows-dropped')) return loss;
  if (lostItsSubject(loss, around)) return [];
  if (counterpart && followsSource(check, counterpart, around))
    return rewritten(loss, 'it was rewritten along with the source');
  if (lostItsText(loss, around)) return warning(loss, 'text that it used is gone from the source too');
  if (kind === 'removed' && takesAnotherRoute(loss, outcome))
    return rewritten(loss, 'it reaches its subject another way');
  if (!meetsNewBehaviour(test, around)) return loss;
  const own = kind === 'rows-dropped' ? vocabularyOf(check.rows, 300) : aboutOf(check);
  if (lostItsTopic(spelled(own), test, around) || (kind === 'rows-dropped' && lostItsBranch(test, around)))
    return warning(loss, 'code on the same matter is gone from the source too');
  if (kind === 'removed')
    return isReworked(outcome) || actsFollowSource(outcome, source)
      ? rewritten(loss, 'the test was reworked for changed behaviour')
      : loss;
  const telling = new Set([...own.values].filter(({ length }) => length >= SHORTEST_WORD));
  const hasMoved = telling.size > 0 && share(telling, around.newInputs()) >= 0.5;
  return counterpart || hasMoved ? rewritten(loss, 'the cases were reworked for changed behaviour') : loss;
}

export function excused(losses: readonly Loss[], around: Circumstances): Loss[] {
  return [...indexedBy(losses, ({ test }) => [test])].flatMap(([test, own]) =>
    own[0]?.kind === 'deleted' ? excuseDeletion(test, own, around) : own.flatMap((loss) => excuseEdit(loss, around)),
  );
}
