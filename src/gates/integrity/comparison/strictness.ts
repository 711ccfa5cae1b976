/** Weighs a check against the one that took its place. */
import { wildcardsIn } from '../../../syntax/tests/assertions/claims.ts';
import { isUnwrapped, rankOf } from '../../../syntax/tests/assertions/strength.ts';
import { numberOf } from '../../../syntax/tests/constants.ts';
import type { Check, Dormancy, Relation } from '../../../syntax/tests/facts.ts';
import { keyOf } from '../../../syntax/tests/terms.ts';
import type { Node } from '../../../syntax/tree.ts';
import { isOperation, lastName } from '../../../syntax/walk.ts';
import { blurring } from './blurring.ts';
import type { Surroundings } from './callbacks.ts';
import { MOST_CANDIDATES, share, without } from './collections.ts';
import { conditions } from './conditions.ts';
import { type Fault, gravest } from './loss.ts';
import { expectationOf, isEmpty, subjectOf } from './profile.ts';

/** A tolerance or a limit that grows this many times is "far" wider, unless it is still below `NEGLIGIBLE` of the value. */
const FAR_WIDER = 10;
const NEGLIGIBLE = 1e-4;

const DESCRIPTIONS: Record<Relation, string> = {
  equal: 'an exact value',
  near: 'a value within a tolerance',
  partial: 'a partial match',
  contains: 'a part of the value',
  lacks: 'the absence of one part',
  bound: 'a bound',
  type: 'a type',
  truthy: 'any true value',
  falsy: 'any false value',
  differs: 'any value but one',
  exists: 'any value at all',
  either: 'one of several outcomes',
  throws: 'an error',
  succeeds: 'the absence of an error',
  other: 'a match',
  opaque: 'nothing that can be seen',
  unreached: 'a path not taken',
  runs: 'the absence of a crash',
};

/** What the test at head checks whatever happens. */
export interface Firm extends Surroundings {
  checks: readonly Check[];
  subjects: ReadonlySet<string>;
  /** Whether some check asks for this text. */
  expects(term: Node | undefined): boolean;
}

const weakened = (because: string, isMild = false): Fault => ({ kind: 'weakened', because, isMild });
const changed = (because: string): Fault => ({ kind: 'changed', because });

function tolerance(before: Check, after: Check): Fault | undefined {
  const [old, current] = [before.relation === 'equal' ? 0 : before.tolerance, after.tolerance];
  if (old === undefined || current === undefined)
    return before.written === after.written ? undefined : changed('its tolerance changed');
  if (current <= old * 1.001) return undefined;
  const scale = Math.abs(numberOf(after.expected) ?? 1) || 1;
  const isFar =
    current >= old * FAR_WIDER * 0.999 &&
    (current > scale * NEGLIGIBLE * (old ? 1 : 50) || current >= (old || Infinity) * 1e4);
  return weakened(
    old
      ? `its tolerance grew from ${rounded(old)} to ${rounded(current)}`
      : `it now allows a difference of ${rounded(current)}`,
    !isFar,
  );
}

const rounded = (amount: number) => Number(amount.toPrecision(2));

function limit(before: Check, after: Check): Fault | undefined {
  const [old, current] = [numberOf(before.expected), numberOf(after.expected)];
  if (old === undefined || current === undefined || before.detail?.[0] !== after.detail?.[0]) return undefined;
  const ratio = before.detail?.startsWith('<') ? current / old : old / current;
  return old > 0 && (ratio >= FAR_WIDER * 10 || ratio < 0)
    ? weakened(`its limit went from ${old} to ${current}`)
    : undefined;
}

function error(before: Check, after: Check, { expects, checks }: Firm): Fault | undefined {
  const asksForType = ({ relation, expected }: Check) =>
    relation === 'type' && keyOf(expected) === keyOf(before.expected);
  if (!before.message && checks.slice(0, MOST_CANDIDATES).some(asksForType)) return undefined;
  const size = ({ expected }: Check) =>
    expected?.kind === 'collection' && !expected.items.some(({ kind }) => kind === 'pair') ? expected.items.length : 1;
  if (before.message && expects(before.message) && keyOf(before.expected) === keyOf(after.expected)) return undefined;
  if ((before.expected ?? before.message) && !after.expected && !after.message)
    return weakened('any error now satisfies it');
  if (before.expected && after.expected && size(after) > size(before))
    return weakened('more kinds of error now satisfy it', true);
  if (before.expected && !after.expected) return weakened('it no longer asks for the error’s type', true);
  return before.message && !after.message
    ? weakened('it no longer asks for the error’s message', keyOf(before.expected) !== keyOf(after.expected))
    : undefined;
}

const CLEANS_UP = /^(remove|delete|close|kill|shutdown|stop|abort|join|send|flush|wait)/;

/** In a Rust test that asserts nothing, `unwrap` and `?` are the checks. A call may also have become infallible. */
function unwrapping(before: Check, after: Check): Fault | undefined {
  if (!isUnwrapped(before) || isUnwrapped(after)) return undefined;
  const isSilenced = before.detail === 'unwrapped' && after.detail === 'ignored';
  const isMeant = !isSilenced || CLEANS_UP.test(lastName(before.subject) ?? '');
  return weakened('an error no longer fails it', isMeant);
}

const isDenial = ({ detail = '' }: Check) => detail.startsWith('not');

function strength(before: Check, after: Check, firm: Firm): Fault | undefined {
  const [old, current] = [before.relation, after.relation];
  if (current === 'near' && (old === 'near' || old === 'equal')) return tolerance(before, after);
  if (old === 'throws' && current === 'throws') return error(before, after, firm);
  if (old === 'runs' && current === 'runs') return unwrapping(before, after);
  if (old === 'bound' && current === 'bound') return limit(before, after);
  if (old === current && (old === 'partial' || (old === 'other' && wildcardsIn(after.expected) && !isDenial(after)))) {
    const [was, is] = [expectationOf(before), expectationOf(after)];
    const asksLess = wildcardsIn(after.expected) > wildcardsIn(before.expected) || is.words.size < was.words.size;
    return asksLess && is.values.size < was.values.size && share(is.values, was.values) === 1
      ? weakened('it matches fewer parts of the value')
      : undefined;
  }
  if (old === 'equal' && current === 'other' && after.expected)
    return changed('it now uses a matcher that Aegis does not know');
  if (rankOf(after) >= rankOf(before) || (current === 'other' && !isDenial(after))) return undefined;
  const wasError = lastName(before.expected) === 'Err' || (isOperation(before.subject, 'error') && old === 'equal');
  if (wasError && current === 'throws' && !after.expected && !after.message)
    return weakened('any error now satisfies it');
  // A call that threw and now returns, or the reverse, is a new expectation and not a looser one.
  if ((old === 'throws') !== (current === 'throws') && (current === 'throws' || current === 'succeeds'))
    return changed('it expects another outcome');
  const isOpposite = /^(null (exists|truthy|type)|false truthy|true falsy)$/.test(
    `${keyOf(before.expected)} ${current}`,
  );
  if (isOpposite || (keyOf(before.expected) === '0' && after.detail === '>' && keyOf(after.expected) === '0'))
    return changed('it expects another outcome');
  const isSlight =
    old === 'other' ||
    (old === 'contains' && current === 'lacks') ||
    (current === 'falsy' && /^(null|\[\])$/.test(keyOf(before.expected))) ||
    rankOf(before) <= 2;
  return weakened(`it asks for ${DESCRIPTIONS[current]} where it asked for ${DESCRIPTIONS[old]}`, isSlight);
}

function expectation(before: Check, after: Check, { expects }: Firm): Fault | undefined {
  if (!after.message && expects(before.message) && keyOf(before.expected) === keyOf(after.expected)) return undefined;
  if (before.relation === 'exists' && keyOf(after.expected) === 'null') return changed('it expects another outcome');
  if (rankOf(after) > rankOf(before) && before.relation !== 'throws') return undefined;
  const [was, is] = [expectationOf(before), expectationOf(after)];
  const isScalar = before.expected?.kind === 'literal' && after.expected?.kind === 'literal';
  const isReversed =
    (before.relation !== after.relation || isDenial(before) !== isDenial(after)) && rankOf(before) === rankOf(after);
  const differs = isScalar
    ? keyOf(before.expected) !== keyOf(after.expected)
    : without(was.values, is.values).length > 0 ||
      (before.relation === 'throws' && without(was.words, is.words).length > 0);
  if (differs || isReversed) return changed('it expects another value');
  const [given, now] = [subjectOf(before), subjectOf(after)];
  const isDirect = before.subject.kind === 'call' && before.subject.args.every(({ kind }) => kind === 'literal');
  return isDirect && without(given.values, now.values).length && without(now.values, given.values).length
    ? changed('it tries another input')
    : undefined;
}

/** `if result != 8: result = 8`, just before the assertion. */
const isCorrected = (before: Check, { subject, expected, written }: Check): boolean =>
  before.subject.kind === 'call' &&
  before.written === written &&
  keyOf(subject) === keyOf(expected) &&
  keyOf(before.subject) !== keyOf(before.expected);

/** How `after` asks less than `before`, if it does. */
export function faultOf(before: Check, after: Check, firm: Firm): Fault | undefined {
  if (after.dormant) return { ...dormancyFault(after.dormant), counterpart: after };
  if ((after.isVacuous && !before.isVacuous) || isEmpty(after) || isCorrected(before, after))
    return { kind: 'vacuous', counterpart: after };
  const fault = gravest([strength, blurring, conditions, expectation].map((weigh) => weigh(before, after, firm)));
  return fault && { ...fault, counterpart: after };
}

export const dormancyFault = ({ reason, site, because }: Dormancy): Fault => ({ kind: reason, cause: site, because });
