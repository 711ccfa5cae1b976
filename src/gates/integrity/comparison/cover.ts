/** Looks for a lost check elsewhere at head. */
import { indexedBy } from '../../../group.ts';
import { lazy, memoised } from '../../../memo.ts';
import { claimKey, rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, partsOf, spineOf, type Vocabulary, vocabularyOf } from '../../../syntax/tests/terms.ts';
import type { Node } from '../../../syntax/tree.ts';
import { MOST_CANDIDATES, share, without } from './collections.ts';
import { mockFault } from './mocking.ts';
import { circumstancesOf, doingsOf, expectationOf, shapeOf, subjectOf } from './profile.ts';

export interface Offer {
  check: Check;
  test: Test;
  trace: Trace;
}

/** How much of what a check was given and what it called must be found in the test that now makes it. */
const SAME_INPUTS = 0.75;
const SAME_CALLS = 0.5;

const answerKey = (check: Check) => `${check.relation} ${keyOf(check.expected)}`;

const inputKeys = (check: Check) => [...subjectOf(check).values].slice(0, 8).map((value) => `given ${value}`);

type Strictness = 'exactly' | 'loosely';

/** The values that one run of a test is given: for a table, those of one row. */
const inputsOf = memoised(({ check, trace }: Offer): ReadonlySet<string> => {
  const others = check.rows.length ? [...check.rows, check.subject, ...check.acts] : undefined;
  return others ? vocabularyOf(others).values : doingsOf(trace).values;
});

/** The earlier steps that worked on what a check is about. One whose own result is checked is a test in itself. */
function historyOf(lost: Check, was: Trace): Vocabulary {
  const earlier = was.checks
    .slice(0, MOST_CANDIDATES * 4)
    .filter(({ site }) => site.span.start <= lost.site.span.start);
  const checked = partsOf(earlier.map(({ subject }) => subject));
  const objects = new Set(spineOf(lost.subject).map(keyOf));
  const touches = (act: Node) => [...partsOf([act], MOST_CANDIDATES)].some((part) => objects.has(keyOf(part)));
  const steps = new Set(earlier.flatMap(({ acts }) => acts));
  // An object that an earlier part of the test made may be reached through any other.
  const isShared = without(steps, new Set(lost.acts)).some((act) => objects.has(keyOf(act)));
  return vocabularyOf([...steps].filter((act) => !checked.has(act) && (isShared || touches(act))));
}

/** With other inputs, the same assertion checks something else. */
function hasSameCircumstances(lost: Check, history: () => Vocabulary, offer: Offer, how: Strictness): boolean {
  const [was, is] = [circumstancesOf(lost), doingsOf(offer.trace)];
  if (how === 'exactly')
    return (
      share(was.values, inputsOf(offer)) === 1 &&
      share(was.words, is.words) === 1 &&
      share(history().calls, is.calls) === 1
    );
  const direct =
    lost.subject.kind === 'call'
      ? vocabularyOf(lost.subject.args.filter(({ kind }) => kind === 'literal')).values
      : new Set<string>();
  return (
    share(direct, inputsOf(offer)) === 1 &&
    share(was.values, is.values) >= SAME_INPUTS &&
    share(was.calls, is.calls) >= SAME_CALLS
  );
}

function expectsSame(lost: Check, check: Check): boolean {
  const expected = expectationOf(lost).values;
  if (rankOf(lost) < 3) return true;
  if (expected.size) return share(expected, expectationOf(check).values) === 1;
  return (
    rankOf(check) > rankOf(lost) || keyOf(check.expected) === keyOf(lost.expected) || lost.expected?.kind !== 'literal'
  );
}

function hasLikeSubject(lost: Check, check: Check): boolean {
  const was = subjectOf(lost);
  const isAlike =
    shapeOf(check) === shapeOf(lost) ||
    share(was.words, subjectOf(check).words) >= 0.5 ||
    expectationOf(lost).values.size > 0;
  return isAlike && (lost.subject.kind !== 'call' || share(was.values, circumstancesOf(check).values) >= SAME_INPUTS);
}

const isAsStrict = (lost: Check, check: Check): boolean =>
  rankOf(check) >= rankOf(lost) && (check.tolerance ?? 0) <= (lost.tolerance ?? Infinity) * 2;

/** A copy of a check is worth nothing in a test that is not collected, that may be skipped, or that mocks its subject. */
function runsAsSurely({ check, test, trace }: Offer, lost: Check, owner: Test, was: Trace): boolean {
  const conditions = ({ guards }: Check) => guards.filter(({ kind }) => kind !== 'loop' && kind !== 'callback').length;
  return (
    test.visibility.rank >= owner.visibility.rank &&
    conditions(check) <= conditions(lost) &&
    !mockFault(lost, check, was, trace)
  );
}

/** The checks that are new at head, indexed so that each search takes constant time. */
export class Cover {
  readonly #index: () => Map<string, Offer[]>;

  constructor(offers: () => Offer[]) {
    this.#index = lazy(() =>
      indexedBy(offers(), ({ check }) => [
        `claim ${claimKey(check)}`,
        `written ${check.written}`,
        `subject ${keyOf(check.subject)}`,
        `answer ${answerKey(check)}`,
        ...inputKeys(check),
      ]),
    );
  }

  #offers(key: string): Offer[] {
    return this.#index().get(key)?.slice(0, MOST_CANDIDATES) ?? [];
  }

  /**
   * Whether a check at head asks at least as much of the same thing. A test that is otherwise untouched has not been
   * rewritten, so its check must be found `exactly`.
   */
  holds(lost: Check, test: Test, was: Trace, how: Strictness): boolean {
    const history = lazy(() => historyOf(lost, was));
    const serves = (offer: Offer) =>
      isAsStrict(lost, offer.check) &&
      runsAsSurely(offer, lost, test, was) &&
      hasSameCircumstances(lost, history, offer, how);
    if (this.#offers(`claim ${claimKey(lost)}`).some(serves)) return true;
    // A table has one way of putting all its cases, so a row is never exactly the test that it came from.
    const fits = (offer: Offer) =>
      (how === 'loosely' || offer.check.rows.length > 0) && expectsSame(lost, offer.check) && serves(offer);
    const onSubject = spineOf(lost.subject).flatMap((part) => this.#offers(`subject ${keyOf(part)}`));
    const alike = [`answer ${answerKey(lost)}`, ...inputKeys(lost)].flatMap((key) => this.#offers(key));
    return (
      onSubject.some(fits) ||
      alike.some((offer) => hasLikeSubject(lost, offer.check) && fits(offer)) ||
      (!lost.rows.length && this.#offers(`written ${lost.written}`).some(fits))
    );
  }
}
