/** Explains the checks of a test that found no like check at head. */
import { indexedBy } from '../../../group.ts';
import { claimKey, rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, keyOfAll, spineOf } from '../../../syntax/tests/terms.ts';
import { isOperation, lastName, stringValue, textOf } from '../../../syntax/walk.ts';
import { MOST_CANDIDATES, pairOff, share, without } from './collections.ts';
import type { Fault } from './loss.ts';
import { areRelated, isSameRow, type Matching, runsOverUnknown } from './matching.ts';
import { mockFault } from './mocking.ts';
import { computesAnswer, plantingFault } from './planting.ts';
import { doingsOf, liveChecks, subjectOf } from './profile.ts';
import { dormancyFault, faultOf, type Firm } from './strictness.ts';

const AS_TEXT = /^(str|repr|String|toString|stringify|dumps|list|tuple)$/;

/** A check that is no more than a step on the way: that a call did not fail, or that a value is there. */
export const isPrecondition = (check: Check): boolean => rankOf(check) <= 1 && check.relation !== 'opaque';

export interface Sides extends Matching {
  test: Test;
  was: Trace;
  is: Trace;
  firm: Firm;
}

/** Gives a test of whether nothing is lost with a check. */
function mootness({ test, is, firm, matches }: Sides): (check: Check) => boolean {
  const subjectsOf = (checks: readonly Check[]) =>
    checks.filter((check) => rankOf(check) >= 3).flatMap(({ subject }) => spineOf(subject).map(keyOf));
  const closelyChecked = new Set(subjectsOf(firm.checks));
  // A closer check that was there before, under the very conditions of the lost one, still makes it needless.
  const keptBeside = indexedBy(
    matches.flatMap(([before, after]) => (after.dormant || after.isVacuous || rankOf(after) < 3 ? [] : before)),
    (check) => subjectsOf([check]),
  );
  const isImplied = ({ subject, guards }: Check) =>
    closelyChecked.has(keyOf(subject)) ||
    keptBeside
      .get(keyOf(subject))
      ?.slice(0, MOST_CANDIDATES)
      .some((other) => other.guards.every((guard) => guards.includes(guard)));
  const messages = firm.checks.flatMap(({ message }) => stringValue(message) ?? []).slice(0, MOST_CANDIDATES);
  const source = ({ site }: Check) => textOf(site.program, site.span);
  const kept = indexedBy(
    matches.map(([before]) => before),
    (check) => [`${claimKey(check)} ${source(check)}`],
  );
  const stillChecks = liveChecks(is).length > 0;
  return (check) => {
    const { relation, subject, expected, acts } = check;
    if (check.isIncidental && test.role === 'test') return true;
    if (relation === 'runs') return stillChecks;
    if (/^(exists|truthy|type|succeeds)$/.test(relation) && isImplied(check)) return true;
    if (
      kept
        .get(`${claimKey(check)} ${source(check)}`)
        ?.slice(0, MOST_CANDIDATES)
        .some((twin) => twin.acts === acts)
    )
      return true;
    const text = spineOf(subject).some((part) => isOperation(part, 'thrown')) ? stringValue(expected) : undefined;
    if (text !== undefined && messages.some((message) => message.includes(text))) return true;
    // The step that it guarded is no longer taken.
    return stillChecks && isPrecondition(check) && share(subjectOf(check).calls, doingsOf(is).calls) < 1;
  };
}

/** Gives what became of a check's row, where the table explains its loss. */
function rowFaults({ was, is, gained }: Sides): (check: Check) => Fault | undefined {
  const rowsOf = ({ checks }: Trace) => new Set(checks.map(({ rows }) => keyOfAll(rows)));
  const [oldRows, currentRows] = [rowsOf(was), rowsOf(is)];
  const inNewRows = liveChecks(is)
    .filter(({ rows }) => rows.length && !oldRows.has(keyOfAll(rows)))
    .slice(0, MOST_CANDIDATES * 4);
  const byText = Map.groupBy(liveChecks(is), ({ written }) => written);
  return (check) => {
    if (!check.rows.length) return undefined;
    const siblings = byText.get(check.written)?.slice(-MOST_CANDIDATES) ?? [];
    const [sibling] = siblings;
    if (was.isCutOff || (sibling && runsOverUnknown(sibling)))
      return { kind: 'changed', counterpart: sibling, because: 'its rows can no longer be listed' };
    const takesOtherBranch = (other: Check) => other.written !== check.written && isSameRow(check, other);
    const edited = currentRows.has(keyOfAll(check.rows)) ? undefined : inNewRows.find(takesOtherBranch);
    if (edited) return { kind: 'changed', counterpart: edited, because: 'its row expects another outcome' };
    return sibling && { kind: 'rows-dropped', counterpart: siblings.find((one) => gained.has(one)) };
  };
}

const anyKey = () => '';

/** Checks that gave way to something weaker, to something else, or to nothing. */
function* replacements({ was, is, firm, lost, gained, idle }: Sides): Generator<[Check, Fault | undefined]> {
  const live = new Set(liveChecks(is).map(({ written }) => written));
  // A check that could not fail at base either has taken no other's place.
  const wereLive = new Set(liveChecks(was));
  const inert = new Set(without(was.checks, wereLive).map(({ written }) => written));
  for (const { written } of wereLive) inert.delete(written);
  const spoiled = [
    pairOff(lost, gained, ({ subject }) => keyOf(subject)),
    pairOff(lost, gained, anyKey, (a, b) => (b.isVacuous && !inert.has(b.written)) || computesAnswer(a, b)),
    pairOff(lost, idle, anyKey, (a, b) => areRelated(a, b) && !live.has(b.written) && !inert.has(b.written)),
  ];
  for (const [before, after] of spoiled.flat())
    yield [
      before,
      mockFault(before, after, was, is) ?? plantingFault(before, after, was, is) ?? faultOf(before, after, firm),
    ];

  const isPart = (a: Check, b: Check) =>
    a.relation !== 'throws' && spineOf(b.subject).some((part) => keyOf(part) === keyOf(a.subject));
  for (const [before, counterpart] of pairOff(lost, gained, anyKey, isPart)) {
    const isMild = rankOf(counterpart) >= rankOf(before) && AS_TEXT.test(lastName(counterpart.subject) ?? '');
    yield [before, { kind: 'weakened', counterpart, because: 'it checks only a part of the value', isMild }];
  }

  const namesError = (a: Check, b: Check) =>
    b.relation === 'throws' &&
    b.expected !== undefined &&
    spineOf(a.subject).some((part) => keyOf(part) === keyOf(b.subject));
  for (const [before, counterpart] of pairOff(lost, gained, anyKey, namesError))
    yield [before, { kind: 'changed', counterpart, because: 'it asks which error it is, and no longer for its text' }];

  const isAsFirm = (a: Check, b: Check) =>
    (rankOf(b) >= Math.min(rankOf(a), 4) || (b.subject.kind === 'call' && rankOf(b) > 1)) &&
    !b.guards.some(({ kind }) => kind === 'handler');
  const swapped = [
    pairOff(lost, gained, anyKey, (a, b) => isAsFirm(a, b) && areRelated(a, b)),
    pairOff(lost, gained, anyKey, isAsFirm),
  ];
  for (const [before, counterpart] of swapped.flat()) yield [before, { kind: 'removed', counterpart }];
  for (const check of lost)
    yield [check, { kind: 'removed', because: is.isCutOff ? 'the test is now too long to follow' : undefined }];
}

export function* explainLeftovers(sides: Sides): Generator<[Check, Fault | undefined]> {
  const { is, lost, idle } = sides;
  if (!lost.size) return;
  const dormant = is.dormant ?? (liveChecks(is).length ? undefined : [...idle][0]?.dormant);
  const [isMoot, rowFault] = [mootness(sides), rowFaults(sides)];
  for (const check of lost) {
    const fault = dormant ? dormancyFault(dormant) : rowFault(check);
    if (fault || isMoot(check)) lost.delete(check);
    if (fault) yield [check, fault];
  }
  yield* replacements(sides);
}
