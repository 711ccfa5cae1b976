/** Looks for a lost check elsewhere at head. */
import { lazy } from '../../../memo.ts';
import { claimKey, rankOf } from '../../../syntax/tests/assertions/strength.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, spineOf } from '../../../syntax/tests/terms.ts';
import { groupBy, MOST_CANDIDATES, share } from './collections.ts';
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
function hasSameCircumstances(lost: Check, { trace }: Offer): boolean {
  const [was, is] = [circumstancesOf(lost), doingsOf(trace)];
  const direct = lost.subject.kind === 'call' ? lost.subject.args.filter(({ kind }) => kind === 'literal') : [];
  const keepsDirect = direct.every(
    (arg) => arg.kind === 'literal' && (/^(boolean|null)$/.test(arg.type) || is.values.has(arg.value)),
  );
  return keepsDirect && share(was.values, is.values) >= SAME_INPUTS && share(was.calls, is.calls) >= SAME_CALLS;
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

  /** A check at head that asks at least as much of the same thing. `admits` can rule its test out. */
  find(lost: Check, admits: (offer: Offer) => boolean): Offer | undefined {
    const fits = (offer: Offer) =>
      rankOf(offer.check) >= rankOf(lost) && admits(offer) && hasSameCircumstances(lost, offer);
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
      this.#offers(`claim ${claimKey(lost)}`).find(fits) ??
      spineOf(lost.subject)
        .flatMap((part) => this.#offers(`subject ${keyOf(part)}`))
        .find((offer) => expectsSame(offer) && fits(offer)) ??
      [...this.#offers(`answer ${answerKey(lost)}`), ...given.flat()].find(
        (offer) => expectsSame(offer) && isAbout(offer) && fits(offer),
      ) ??
      this.#offers(`written ${lost.written}`).find((offer) => !lost.rows.length && expectsSame(offer) && fits(offer))
    );
  }
}
