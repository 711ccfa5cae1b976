import type { Rule } from '../gate.ts';
import { anyWord } from '../prose.ts';
import { about } from './account.ts';
import type { Grounds } from './grounds.ts';
import { sourcedClaimsIn } from './sources/citations.ts';
import { candidatesFor, type Clause, clausesOf, sharedTerms } from './sources/clauses.ts';
import { GENERAL_SCALE, isListedScale, isOrderInTime, isSuccession } from './sources/opposites.ts';

const RESTRICTS = anyWord('except|unless|until|other than|otherwise|if');
/** These can say "does not" in other words, but need not. */
const HOLDS_BACK = /^(?:stop|skip|ignor|end|ceas|halt|paus|bypas|withhold|suppres|few|rar|seldom)$/;
/** The claim tells of a change or a wish, so it is meant to differ from its source. */
const DEPARTS = anyWord('I|we (?:now|have|should)|previously|used to|no longer|would|should be|instead');

/** How much of the shorter clause the two must share to be about one thing. */
const SAME_SUBJECT = 0.6;

export const polarityFlip: Rule<Grounds> = {
  id: 'polarity-flip',
  severity: 'block',
  summary: 'A claim says the opposite of the source that it cites.',
  rationale:
    'A reader takes a cited claim on trust. Each clause is compared with the clause of the cited document that shares most of its words, and is reported if a negation or an opposite word turns it round. Two turns cancel, so "not enabled" agrees with "disabled".',
  remedy: 'Say what the source says, or cite the source that supports the claim.',
  *check({ accounts }) {
    for (const { account, claim, ids } of sourcedClaimsIn(accounts)) {
      for (const clause of clausesOf(claim)) {
        const candidates = claim.sources.flatMap((source) => candidatesFor(clause, source));
        const opposite = oppositeOf(clause, candidates);
        if (!opposite) continue;
        yield {
          ...about(account, claim.sentence, `cites ${ids} for the opposite of what it says`, [ids, clause.text]),
          excerpt: { before: opposite.text.trim(), after: clause.text.trim() },
          severity: DEPARTS.test(clause.text) && !DEPARTS.test(opposite.text) ? 'warn' : undefined,
        };
      }
    }
  },
};

/** The source's nearest clause, if it contradicts the claim and none as near agrees with it. */
function oppositeOf(claim: Clause, candidates: readonly Clause[]): Clause | undefined {
  const scored = candidates.map((clause) => ({ clause, shared: sharedTerms(claim, clause) }));
  const most = scored.reduce((best, { shared }) => Math.max(best, shared.length), 0);
  const nearest = scored.filter(({ shared }) => shared.length === most);
  return nearest.every(({ clause, shared }) => contradicts(claim, clause, shared)) ? nearest[0]?.clause : undefined;
}

function contradicts(a: Clause, b: Clause, shared: readonly string[]): boolean {
  const shorter = Math.min(a.terms.size, b.terms.size);
  if (shared.length < 2 || shared.length < SAME_SUBJECT * shorter) return false;
  if (isNegative(a, shared) === isNegative(b, shared) || leavesRoom(a, b, shared)) return false;

  // The turn must be on a word that both have. Otherwise it may be a paraphrase: "not kept" for "flushed".
  const negatesShared = ({ negated }: Clause) =>
    negated.some(
      ([first = '', second = '']) => shared.includes(first) || (first === GENERAL_SCALE && shared.includes(second)),
    );
  return shared.some((term) => a.terms.get(term) !== b.terms.get(term)) || negatesShared(a) || negatesShared(b);
}

/** Whether both can be true although they point opposite ways. */
function leavesRoom(a: Clause, b: Clause, shared: readonly string[]): boolean {
  const both = (holds: (clause: Clause) => boolean) => holds(a) && holds(b);
  const ownTerms = ({ terms }: Clause) => [...terms.keys()].filter((term) => !shared.includes(term));
  const isTurned = (term = '') => a.terms.get(term) !== b.terms.get(term);
  const opening = ({ terms }: Clause) => terms.keys().next().value;
  const givesTime = ({ quantities }: Clause) => quantities.some(({ dimension }) => /time|clock|date/.test(dimension));
  return (
    RESTRICTS.test(a.text) !== RESTRICTS.test(b.text) ||
    [a, b].some((clause) => ownTerms(clause).some((term) => HOLDS_BACK.test(term))) ||
    // "On Android 9" and "on Android 10".
    (both((clause) => labelOf(clause) !== undefined) && labelOf(a) !== labelOf(b)) ||
    // "Only owners can" and "editors cannot".
    ([...a.tokens, ...b.tokens].includes('only') && both((clause) => ownTerms(clause).length > 0)) ||
    // "Small parcels go by van" and "large parcels go by rail".
    (opening(a) === opening(b) && isTurned(opening(a)) && both((clause) => ownTerms(clause).length > 0)) ||
    shared.some((term) => isTurned(term) && (a.twoSided.has(term) || b.twoSided.has(term) || isConverse(a, b, term))) ||
    // "Within a day" and "not after a day".
    both((clause) => ownTerms(clause).some((term) => isListedScale(term) && term !== GENERAL_SCALE)) ||
    (both(givesTime) && shared.some((term) => isSuccession(term) && isTurned(term)))
  );
}

/** "A before B" is "B after A", and "A is larger than B" is "B is smaller than A". */
function isConverse(a: Clause, b: Clause, scale: string): boolean {
  const compares = isOrderInTime(scale) || [a, b].every(({ text }) => /\bthan\b/.test(text));
  const sidesOf = ({ terms }: Clause) => {
    const all = [...terms.keys()];
    return { left: all.slice(0, all.indexOf(scale)), right: all.slice(all.indexOf(scale) + 1) };
  };
  const [one, other] = [sidesOf(a), sidesOf(b)];
  const crosses = (right: string[], left: string[]) =>
    left.includes(right.find((term) => a.terms.has(term) && b.terms.has(term)) ?? '');
  return compares && crosses(one.right, other.left) && crosses(other.right, one.left);
}

/** The first number that names something, and measures nothing. */
const labelOf = ({ quantities }: Clause) =>
  quantities.find(({ dimension, implied }) => /^(?:count|version)$/.test(dimension) && !implied)?.value;

function isNegative({ terms, negated }: Clause, shared: readonly string[]): boolean {
  const turns = [...new Set([...shared, GENERAL_SCALE])].filter((term) => terms.get(term));
  return (turns.length + negated.length) % 2 === 1;
}
