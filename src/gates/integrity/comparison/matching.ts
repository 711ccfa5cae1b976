/** Matches the checks of a test at base with those of the same test at head, surest matches first. */
import { indexedBy } from '../../../group.ts';
import { memoised } from '../../../memo.ts';
import { claimKey, rankOf } from '../../../syntax/tests/assertions/strength.ts';
import { numberOf } from '../../../syntax/tests/constants.ts';
import type { Check } from '../../../syntax/tests/facts.ts';
import { keyOf, keyOfAll, partsOf, spineOf, vocabularyOf } from '../../../syntax/tests/terms.ts';
import { isOperation } from '../../../syntax/walk.ts';
import { blurOf } from './blurring.ts';
import { likeness, MOST_CANDIDATES, pairOff, share } from './collections.ts';
import { substitutes } from './planting.ts';
import { expectationOf, shapeOf, subjectOf } from './profile.ts';

export interface Matching {
  matches: [before: Check, after: Check][];
  lost: Set<Check>;
  /** Checks at head that can fail, and that answer to none at base. */
  gained: Set<Check>;
  /** Those that cannot. */
  idle: Set<Check>;
}

const rowsKey = ({ rows }: Check) => keyOfAll(rows);
const rowValues = memoised(({ rows }: Check) => {
  const { values, words } = vocabularyOf(rows, 100);
  return new Set([...values, ...words]);
});
const answerKey = ({ relation, expected, message }: Check) => `${relation} ${keyOf(expected)} ${keyOf(message)}`;

export const areRelated = (a: Check, b: Check): boolean =>
  share(subjectOf(a).words, subjectOf(b).words) > 0 ||
  (subjectOf(a).values.size > 0 && share(subjectOf(a).values, subjectOf(b).values) > 0);

/** The same row of a table with something in it edited, as against another row. */
export const isSameRow = (a: Check, b: Check) =>
  !a.rows.length || !b.rows.length || likeness(rowValues(a), rowValues(b)) >= 0.5;

/** `try { …; fail() } catch`, or Go's `recover`, where it is a guess which call was meant to throw. */
const isByHand = ({ relation, written, subject }: Check) =>
  relation === 'throws' && (written.startsWith('fail') || keyOf(subject) === 'recover()');

export function matchChecks(before: readonly Check[], after: readonly Check[]): Matching {
  const lost = new Set(before);
  const gained = new Set(after.filter(({ dormant }) => !dormant));
  const idle = new Set(after.filter(({ dormant }) => dormant));
  const bySubject = (check: Check) => keyOf(check.subject);
  const noWeaker = (a: Check, b: Check) => rankOf(b) >= rankOf(a) && !b.isVacuous;
  const matches = [
    pairOff(lost, gained, (check) => `${claimKey(check)} ${rowsKey(check)} ${check.written}`),
    pairOff(lost, idle, (check) => `${claimKey(check)} ${rowsKey(check)} ${check.written}`),
    pairOff(lost, gained, (check) => `${check.written} ${rowsKey(check)}`),
    pairOff(lost, gained, claimKey, isSameRow),
    pairOff(lost, gained, (check) => `${check.written} ${bySubject(check)}`, isSameRow),
    pairOff(lost, gained, ({ written }) => written, isSameRow),
    pairOff(lost, gained, claimKey),
    pairOff(lost, idle, (check) => `${check.written} ${rowsKey(check)}`),
    pairOff(lost, gained, bySubject, (a, b) => a.relation === b.relation && noWeaker(a, b)),
    pairOff(
      lost,
      gained,
      (check) => `${shapeOf(check)} ${answerKey(check)}`,
      (a, b) => noWeaker(a, b) && (a.written !== b.written || !a.rows.length),
    ),
    pairOff(lost, gained, bySubject, noWeaker),
  ].flat();
  const absorbed = absorbedByWholes(lost, gained);
  const loose = [
    pairOff(lost, gained, (check) => keyOf((gained.has(check) && blurOf(check)?.of) || check.subject), noWeaker),
    pairOff(
      lost,
      gained,
      answerKey,
      (a, b) =>
        noWeaker(a, b) &&
        a.written !== b.written &&
        (areRelated(a, b) || expectationOf(a).values.size > 0 || isByHand(a) || isByHand(b)),
    ),
    pairOff(lost, gained, shapeOf, (a, b) => noWeaker(a, b) && a.written !== b.written && areRelated(a, b)),
    pairOff(
      lost,
      gained,
      ({ relation }) => relation,
      (a, b) => isByHand(a) !== isByHand(b),
    ),
    pairOff(lost, idle, claimKey, (a, b) => rowsKey(a) === rowsKey(b)),
  ].flat();
  for (const whole of absorbed) gained.delete(whole);
  return { matches: [...matches, ...loose], lost, gained, idle };
}

const holds = (whole: Check, part: Check) =>
  rankOf(part) <= 3 ||
  share(expectationOf(part).values, expectationOf(whole).values) === 1 ||
  whole.expected?.kind !== 'collection' ||
  part.subject.kind === 'call';

/**
 * Drops from `lost` the checks on parts of a value that is now compared whole, and those on a whole whose every
 * expected value is now compared in parts. Gives the checks that did so.
 */
function absorbedByWholes(lost: Set<Check>, gained: ReadonlySet<Check>): Set<Check> {
  const used = new Set<Check>();
  if (!lost.size) return used;
  const strong = [...gained].filter(
    ({ isVacuous, guards }) => !isVacuous && !guards.some(({ kind }) => kind === 'handler'),
  );
  const wholes = indexedBy(
    strong.filter((check) => rankOf(check) >= 5),
    ({ subject }) => [keyOf(subject)],
  );
  const parts = indexedBy(strong, (check) =>
    blurOf(check) || substitutes(check.subject) ? [] : spineOf(check.subject).slice(1).map(keyOf),
  );
  for (const check of lost) {
    const sources = spineOf(check.subject).slice(rankOf(check) < 5 ? 0 : 1);
    const whole = sources
      .flatMap((source) => wholes.get(keyOf(source))?.slice(0, MOST_CANDIDATES) ?? [])
      .find((one) => holds(one, check));
    const pieces = parts.get(keyOf(check.subject))?.slice(0, MOST_CANDIDATES * 4) ?? [];
    const values = new Set(pieces.flatMap((piece) => [...expectationOf(piece).values]));
    const wanted = expectationOf(check).values;
    const isSplit =
      numberOf(check.expected) === undefined &&
      pieces.some((piece) => rankOf(piece) >= Math.min(rankOf(check), 5)) &&
      (wanted.size ? share(wanted, values) === 1 : rankOf(check) < 7 || check.expected?.kind !== 'name');
    if (!whole && !isSplit) continue;
    lost.delete(check);
    for (const one of whole ? [whole] : pieces) used.add(one);
  }
  return used;
}

/** A loop over something that cannot be listed, such as a file's contents or a generated range. */
export const runsOverUnknown = ({ guards }: Check): boolean =>
  guards.some(
    ({ kind, term }) =>
      kind === 'loop' &&
      ![...partsOf([term], 6)].some(
        (part) => part.kind === 'collection' && part.items.length > 1 && !isOperation(term, 'each'),
      ),
  );
