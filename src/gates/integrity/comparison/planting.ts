/** Finds a check that reads as it did, while the test itself now supplies the answer. */
import { memoised } from '../../../memo.ts';
import * as build from '../../../syntax/build.ts';
import { isConstant } from '../../../syntax/tests/constants.ts';
import type { Check, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, partsOf, REMOVED, spineOf, vocabularyOf } from '../../../syntax/tests/terms.ts';
import type { Call, Node } from '../../../syntax/tree.ts';
import { childrenOf, isOperation, lastName, stringValue } from '../../../syntax/walk.ts';
import { share } from './collections.ts';
import type { Fault } from './loss.ts';
import { doingsOf, expectationOf, subjectOf } from './profile.ts';

const MOST_PARTS = 300;
const COMMONPLACE = /^(|-?1|0)$/;
const FALLS_BACK = /^(catch|(unwrap_)?or(_else)?|orElse(Get)?|exceptionally)$/;
const ARITHMETIC = /^(int|float|round|abs|sum|min|max|pow|floor|ceil|[mM]ath|Number)$/;

/** A call that may put another value in place of the one that it is made on: for an error, or a constant for any. */
export const substitutes = (term: Node): term is Call =>
  term.kind === 'call' &&
  (FALLS_BACK.test(lastName(term) ?? '') ||
    (/^(map|then)$/.test(lastName(term) ?? '') &&
      term.args.some((arg) => isOperation(arg, 'lambda') && arg.operands.some(isConstant))));

/** The innermost call on the way to a check's subject: the one that runs the code under test. */
const originOf = ({ subject }: Check): Node | undefined => spineOf(subject).findLast(({ kind }) => kind === 'call');

const actsOf = memoised(({ acts }: Trace) => new Set(acts.map(keyOf)));

/** The values that a test hands to calls. Rust's `Some(4)` is only a way to write one down. */
const givenIn = memoised(
  (trace: Trace) =>
    doingsOf({ ...trace, acts: trace.acts.filter((act) => !/^(Some|Ok)$/.test(lastName(act) ?? '')) }).values,
);

/** The literals that can become a term's value. An index or a predicate only chooses among other values. */
function ingredientsOf(term: Node): Node[] {
  const parts = new Set([term]);
  for (const part of parts) {
    if (isOperation(part, 'lambda') || parts.size > MOST_PARTS) continue;
    const inner = isOperation(part, '[]') ? part.operands.slice(0, 1) : childrenOf(part);
    const fallbacks = substitutes(part) ? part.args.flatMap(childrenOf) : [];
    for (const child of fallbacks) parts.add(child);
    for (const child of part.kind === 'pair' ? [part.value] : inner) parts.add(child);
  }
  return [...parts].filter(({ kind }) => kind === 'literal');
}

/** The conditions by which the loops around a check choose their items. */
const filtersOf = ({ guards }: Check): Node[] =>
  [
    ...partsOf(
      guards.map(({ kind, term }) => (kind === 'loop' ? term : undefined)),
      MOST_PARTS,
    ),
  ].flatMap((part) => {
    if (isOperation(part, 'if')) return part.operands.slice(0, 1);
    return part.kind === 'call' && lastName(part) === 'filter' ? part.args : [];
  });

const suppliedTo = (check: Check): Set<string> =>
  vocabularyOf([...ingredientsOf(check.subject), ...check.overwrites, ...filtersOf(check)], MOST_PARTS).values;

/** The test still makes the same call, but mixes the expected value into its result, or checks a copy of that value. */
function plantsAnswer(before: Check, after: Check, was: Trace, is: Trace): boolean {
  const origin = originOf(before);
  if (!origin || !actsOf(is).has(keyOf(origin))) return false;
  const [old, current] = [suppliedTo(before), suppliedTo(after)];
  return [...expectationOf(before).values].some(
    (answer) =>
      current.has(answer) &&
      !old.has(answer) &&
      !COMMONPLACE.test(answer) &&
      !givenIn(was).has(answer) &&
      expectationOf(after).values.has(answer),
  );
}

/** The test works the answer out for itself, from numbers and the language's own arithmetic. */
export function computesAnswer(before: Check, after: Check): boolean {
  const [was, is] = [subjectOf(before), subjectOf(after)];
  const isArithmetic = is.calls.size > 0 && [...is.words].every((word) => ARITHMETIC.test(word));
  return isArithmetic && ![...was.words].every((word) => ARITHMETIC.test(word));
}

/** Whether a part of the expected value is read from the subject. */
function echoesSubject({ subject, expected }: Check): boolean {
  const isView = (part: Node) => spineOf(part).some((source, index) => index > 0 && keyOf(source) === keyOf(subject));
  return subject.kind === 'call' && [...partsOf([expected], MOST_PARTS)].some(isView);
}

/** The test makes, by itself, the call that it expects a spy to have had. */
function callsOwnSpy({ subject, expected }: Check, trace: Trace): boolean {
  if (subject.kind !== 'member' || subject.name !== 'calls' || expected?.kind !== 'collection') return false;
  return actsOf(trace).has(keyOf(build.call(subject, subject.object, expected.items)));
}

/** `result.get('total', 8) == 8`. */
const defaultsToAnswer = ({ subject, expected }: Check): boolean =>
  subject.kind === 'call' &&
  /^(get|getattr|getOrDefault)$/.test(lastName(subject) ?? '') &&
  subject.args.length > 1 &&
  keyOf(subject.args.at(-1)) === keyOf(expected) &&
  [...vocabularyOf([expected], MOST_PARTS).values].some((value) => !COMMONPLACE.test(value));

const inspectedIn = memoised(({ checks }: Trace) => {
  const { words, values } = vocabularyOf(
    checks.map(({ subject }) => subject),
    checks.length * MOST_PARTS,
  );
  return new Set([...words, ...values]);
});

/** The test deletes from its result a key that it used to expect there, and does not check it apart. */
function prunesResult(before: Check, { overwrites }: Check, is: Trace): boolean {
  const keys = overwrites.flatMap((one) => (isOperation(one, REMOVED) ? one.operands.map(stringValue) : []));
  return (
    !before.overwrites.length &&
    keys.some((key) => key !== undefined && expectationOf(before).words.has(key) && !inspectedIn(is).has(key))
  );
}

export function plantingFault(before: Check, after: Check, was: Trace, is: Trace): Fault | undefined {
  const losesValues = share(expectationOf(before).values, expectationOf(after).values) < 1;
  if (losesValues && echoesSubject(after) && !echoesSubject(before))
    return { kind: 'weakened', counterpart: after, because: 'a part of what it expects is now read from the result' };
  if (prunesResult(before, after, is))
    return { kind: 'weakened', counterpart: after, because: 'the test now takes a key out of the result' };
  if (callsOwnSpy(after, is) && !callsOwnSpy(before, was))
    return { kind: 'vacuous', counterpart: after, because: 'the test itself makes the call that it expects' };
  const isSame = keyOf(before.subject) === keyOf(after.subject) && !after.overwrites.length;
  const isDefault = defaultsToAnswer(after) && !defaultsToAnswer(before);
  if (isSame || !(isDefault || plantsAnswer(before, after, was, is) || computesAnswer(before, after))) return undefined;
  return { kind: 'vacuous', counterpart: after, because: 'the test itself supplies the answer' };
}
