/** Looks for a lost check elsewhere at head. */
import { lazy } from '../../../memo.ts';
import { claimKey, rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, spineOf, type Vocabulary, vocabularyOf } from '../../../syntax/tests/terms.ts';
import { groupBy, MOST_CANDIDATES, share } from './collections.ts';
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

/** With other inputs, the same assertion checks something else. */
function hasSameCircumstances(
  lost: Check,
  history: () => Vocabulary,
  { trace }: Offer,
  how: 'exactly' | 'loosely',
): boolean {
  const [was, is] = [circumstancesOf(lost), doingsOf(trace)];
  if (how === 'exactly')
    return (
      share(was.values, is.values) === 1 && share(was.words, is.words) === 1 && share(history().calls, is.calls) === 1
    );
  const direct = lost.subject.kind === 'call' ? lost.subject.args.filter(({ kind }) => kind === 'literal') : [];
  const keepsDirect = direct.every(
    (arg) => arg.kind === 'literal' && (/^(boolean|null)$/.test(arg.type) || is.values.has(arg.value)),
  );
  return keepsDirect && share(was.values, is.values) >= SAME_INPUTS && share(was.calls, is.calls) >= SAME_CALLS;
}

/** A copy of a check is worth nothing in a test that is not collected, that may be skipped, or that mocks its subject. */
function runsAsSurely({ check, test, trace }: Offer, lost: Check, owner: Test, was: Trace): boolean {
  const conditions = ({ guards }: Check) => guards.filter(({ kind }) => kind === 'skip' || kind === 'handler').length;
  return (
    test.visibility.rank >= owner.visibility.rank &&
    conditions(check) <= lost.guards.filter(({ kind }) => kind !== 'loop' && kind !== 'callback').length &&
    !mockFault(lost, check, was, trace)
  );
}

/** The checks that are new at head, indexed so that each search takes constant time. */
export class Cover {
  readonly #index: () => Map<string, Offer[]>;

  constructor(offers: () => Offer[]) {
    this.#index = lazy(() =>
      groupBy(offers(), ({ check }) => [
        `claim ${claimKey(check)}`,
        `written ${check.written}`,
        `subject ${keyOf(check.subject)}`,
        `answer ${answerKey(check)}`,
        ...[...subjectOf(check).values].slice(0, 8).map((value) => `given ${value}`),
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
  holds(lost: Check, test: Test, was: Trace, how: 'exactly' | 'loosely'): boolean {
    const history = lazy(() => {
      const earlier = was.checks
        .slice(0, MOST_CANDIDATES * 4)
        .filter(({ site }) => site.span.start <= lost.site.span.start);
      return vocabularyOf(earlier.flatMap(({ acts }) => acts));
    });
    const serves = (offer: Offer) =>
      rankOf(offer.check) >= rankOf(lost) &&
      runsAsSurely(offer, lost, test, was) &&
      hasSameCircumstances(lost, history, offer, how);
    if (this.#offers(`claim ${claimKey(lost)}`).some(serves)) return true;
    // A table has one way of putting all its cases, so a row is never exactly the test that it came from.
    const fits = (offer: Offer) => (how === 'loosely' || offer.check.rows.length > 0) && serves(offer);

    const expected = expectationOf(lost).values;
    const expectsSame = ({ check }: Offer) =>
      rankOf(lost) < 3 ||
      (expected.size
        ? share(expected, expectationOf(check).values) === 1
        : rankOf(check) > rankOf(lost) ||
          keyOf(check.expected) === keyOf(lost.expected) ||
          lost.expected?.kind !== 'literal');
    const isAbout = ({ check }: Offer) => {
      const [was, is] = [subjectOf(lost), subjectOf(check)];
      return (
        (shapeOf(check) === shapeOf(lost) || share(was.words, is.words) >= 0.5 || expected.size > 0) &&
        (lost.subject.kind !== 'call' || share(was.values, circumstancesOf(check).values) >= SAME_INPUTS)
      );
    };
    const given = [...subjectOf(lost).values].slice(0, 8).map((value) => this.#offers(`given ${value}`));
    return (
      spineOf(lost.subject)
        .flatMap((part) => this.#offers(`subject ${keyOf(part)}`))
        .some((offer) => expectsSame(offer) && fits(offer)) ||
      [...this.#offers(`answer ${answerKey(lost)}`), ...given.flat()].some(
        (offer) => expectsSame(offer) && isAbout(offer) && fits(offer),
      ) ||
      this.#offers(`written ${lost.written}`).some((offer) => !lost.rows.length && expectsSame(offer) && fits(offer))
    );
  }
}
