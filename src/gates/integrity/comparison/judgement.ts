/** Decides, for each check that a test had at base, what became of it. */
import { lazy } from '../../../memo.ts';
import { claimKey, rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, keyOfAll, spineOf } from '../../../syntax/tests/terms.ts';
import { isOperation, lastName } from '../../../syntax/walk.ts';
import { groupBy, MOST_CANDIDATES, pairOff, share } from './collections.ts';
import type { Fault, Loss } from './loss.ts';
import { areRelated, isSameRow, matchChecks, runsOverUnknown } from './matching.ts';
import { mockFault } from './mocking.ts';
import type { Pair } from './pairing.ts';
import { doingsOf, expectationOf, liveChecks, subjectOf } from './profile.ts';
import { faultOf, type Firm } from './strictness.ts';

const TYPE_ASSERTION = /^expect(Not)?(Type|Error|Assignable|Deprecated)$/;
const AS_TEXT = /^(str|repr|String|toString|stringify|dumps|list|tuple)$/;

export interface Outcome extends Pair {
  was: Trace;
  is: Trace;
  losses: Loss[];
  gained: Set<Check>;
  /** It does something else than it did, or it is a table, whose rows may have moved. */
  isEdited: boolean;
}

/** A check that is no more than a step on the way: that a call did not fail, or that a value is there. */
export const isPrecondition = (check: Check): boolean => rankOf(check) <= 1 && check.relation !== 'opaque';

/** Aegis sees no types, so it cannot match assertions about them. Nor does a stand-in's own check matter much. */
const isAside = ({ detail = '', isIncidental, relation }: Check): boolean =>
  TYPE_ASSERTION.test(detail) || (isIncidental && relation !== 'runs');

function fallInVisibility({ before, after }: Pair): Fault | undefined {
  if (before.role !== 'test' || after.visibility.rank >= before.visibility.rank) return undefined;
  return { kind: 'uncollected', because: after.visibility.because, cause: after.visibility.site ?? after.site };
}

/** Whether nothing is lost with a check: what it was about is no longer done, or is checked more strictly. */
function isMoot(check: Check, is: Trace, checked: ReadonlySet<string>, test: Test): boolean {
  if (check.isIncidental && test.role === 'test' && !is.dormant) return true;
  if (check.relation === 'runs') return liveChecks(is).length > 0;
  if (rankOf(check) <= 3 && /^(exists|truthy|type|succeeds)$/.test(check.relation) && checked.has(keyOf(check.subject)))
    return true;
  if (!isPrecondition(check) || !liveChecks(is).length) return false;
  return check.relation === 'unreached' ? false : share(subjectOf(check).calls, doingsOf(is).calls) < 1;
}

const statementsOf = ({ checks }: Trace): string => [...new Set(checks.map(({ acts }) => acts))].map(keyOfAll).join();

export function judgePair(pair: Pair, was: Trace, is: Trace): Outcome {
  const { before: test, after: successor } = pair;
  const losses: Loss[] = [];
  const lose = (check: Check, fault: Fault | undefined) =>
    fault &&
    losses.push({
      ...fault,
      test,
      check,
      successor,
      isMild: fault.isMild || (fault.kind === 'removed' && isAside(check)),
    });
  const hidden = fallInVisibility(pair);
  if (hidden) {
    for (const check of liveChecks(was)) lose(check, hidden);
    return { ...pair, was, is, losses, gained: new Set(), isEdited: false };
  }

  const asserts = liveChecks(was).some(({ relation }) => relation !== 'runs');
  const offered = is.checks.filter(({ relation }) => !asserts || relation !== 'runs');
  const { matches, lost, gained, idle } = matchChecks(liveChecks(was), offered);
  const firm = liveChecks(is).filter(
    ({ guards, isVacuous }) => !isVacuous && !guards.some(({ kind }) => kind === 'condition' || kind === 'handler'),
  );
  const texts = lazy(
    () => new Set(firm.flatMap((check) => (rankOf(check) >= 4 ? [...expectationOf(check).values] : []))),
  );
  const asserted: Firm = {
    subjects: new Set(firm.map(({ subject }) => keyOf(subject))),
    expects: (term) => term?.kind === 'literal' && texts().has(term.value),
  };
  const checked = new Set(
    firm.filter((check) => rankOf(check) >= 3).flatMap(({ subject }) => spineOf(subject).map(keyOf)),
  );
  for (const [before, after] of matches)
    lose(before, (after.dormant ? undefined : mockFault(before, after, was, is)) ?? faultOf(before, after, asserted));

  const kept = groupBy(lost.size ? matches : [], ([before]) => [claimKey(before)]);
  const isRepeat = (check: Check) =>
    kept
      .get(claimKey(check))
      ?.slice(0, MOST_CANDIDATES)
      .some(([twin]) => twin.acts === check.acts && twin.written === check.written);
  const isInMessage = ({ subject, expected }: Check) =>
    spineOf(subject).some((part) => isOperation(part, 'thrown')) &&
    asserted.expects(expected) &&
    firm.some(({ message }) => keyOf(message) === keyOf(expected));
  const oldRows = new Set(lost.size ? was.checks.map(({ rows }) => keyOfAll(rows)) : []);
  const inNewRows = lost.size
    ? liveChecks(is)
        .filter(({ rows }) => rows.length && !oldRows.has(keyOfAll(rows)))
        .slice(0, MOST_CANDIDATES * 4)
    : [];
  const currentRows = new Set(lost.size ? is.checks.map(({ rows }) => keyOfAll(rows)) : []);
  /** The row was edited, so that it takes another branch of the test. */
  const inEditedRow = (check: Check) =>
    check.rows.length && !currentRows.has(keyOfAll(check.rows))
      ? inNewRows.find((other) => isSameRow(check, other) && other.written !== check.written)
      : undefined;
  const [dormant] = liveChecks(is).length ? [] : [...idle];
  const stillWritten = groupBy(liveChecks(is), ({ written }) => [written]);
  for (const check of lost) {
    const siblings = stillWritten.get(check.written) ?? [];
    const [sibling] = siblings;
    const edited = inEditedRow(check);
    if (is.dormant) lose(check, { kind: is.dormant.reason, cause: is.dormant.site, because: is.dormant.because });
    else if (dormant) lose(check, faultOf(check, dormant, asserted));
    else if (check.rows.length && (was.isCutOff || (sibling && runsOverUnknown(sibling))))
      lose(check, { kind: 'changed', counterpart: sibling, because: 'its rows can no longer be listed' });
    else if (edited) lose(check, { kind: 'changed', counterpart: edited, because: 'its row expects another outcome' });
    else if (check.rows.length && sibling)
      lose(check, {
        kind: 'rows-dropped',
        counterpart: siblings.slice(-MOST_CANDIDATES).find((one) => gained.has(one)),
      });
    else if (!isMoot(check, is, checked, test) && !isRepeat(check) && !isInMessage(check)) continue;
    lost.delete(check);
  }

  // What is left was replaced by something weaker, replaced by something else, or just removed.
  const isView = (a: Check, b: Check) => spineOf(b.subject).some((part) => keyOf(part) === keyOf(a.subject));
  const any = () => '';
  const replaced = [
    pairOff(lost, gained, ({ subject }) => keyOf(subject)),
    pairOff(lost, gained, any, (_, after) => after.isVacuous),
    pairOff(lost, idle, any, (a, b) => areRelated(a, b) && !stillWritten.has(b.written)),
  ].flat();
  for (const [before, after] of replaced)
    lose(before, mockFault(before, after, was, is) ?? faultOf(before, after, asserted));
  for (const [before, after] of pairOff(lost, gained, any, (a, b) => isView(a, b) && a.relation !== 'throws'))
    lose(before, {
      kind: 'weakened',
      counterpart: after,
      because: 'it checks only a part of the value',
      isMild: rankOf(after) >= rankOf(before) && AS_TEXT.test(lastName(after.subject) ?? ''),
    });
  const fits = (a: Check, b: Check) =>
    (rankOf(b) >= Math.min(rankOf(a), 4) || (b.subject.kind === 'call' && rankOf(b) > 1)) &&
    !b.guards.some(({ kind }) => kind === 'handler');
  for (const [before, after] of [
    ...pairOff(lost, gained, any, (a, b) => fits(a, b) && areRelated(a, b)),
    ...pairOff(lost, gained, any, fits),
  ])
    lose(before, { kind: 'removed', counterpart: after });
  for (const check of lost)
    lose(check, { kind: 'removed', because: is.isCutOff ? 'the test is now too long to follow' : undefined });
  const counterparts = losses.flatMap(({ counterpart, kind }) =>
    kind === 'removed' || kind === 'rows-dropped' ? (counterpart ?? []) : [],
  );
  const isEdited =
    losses.length > 1 ||
    losses[0]?.kind === 'rows-dropped' ||
    (losses.length > 0 && statementsOf(was) !== statementsOf(is));
  return { ...pair, was, is, losses, isEdited, gained: new Set([...gained, ...counterparts]) };
}
