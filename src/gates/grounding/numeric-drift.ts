import type { Rule } from '../gate.ts';
import { about } from './account.ts';
import type { Grounds } from './grounds.ts';
import { type CitedClaim, sourcedClaimsIn } from './sources/citations.ts';
import { candidatesFor, type Clause, clausesOf, sharedTerms } from './sources/clauses.ts';
import { isListedScale } from './sources/opposites.ts';
import { agrees, areComparable, magnitudeOf, type Quantity } from './sources/quantities.ts';
import { stemOf } from './sources/words.ts';

/** A quantity of the source, with the words that its clause shares with the claim. */
interface Stated {
  quantity: Quantity;
  clause: Clause;
  shared: string[];
}

const APPROXIMATE = /\b(?:about|around|roughly|approximately|approx|nearly|almost|some|just (?:over|maximum|minimum))$/;
const APPROXIMATION = 0.1;
const ROUNDED_DOWN = 0.2;
const SETS_LIMIT = /\b(?:m[ai][nx]imum|limit|must|need|requir|threshold|or (?:more|newer|later|older))/;
/** A number that is denied, or that names a place in the source. */
const NOT_CLAIMED = /\b(?:not|than|instead of|section|page|step|table|figure|line|item|clause|chapter|article|rule)$/;
const SUMS_UP = /\b(?:total\w*|(?:al)?together|combined|in all|overall|between them)\b/i;
// No clause that is prose holds more, and it bounds the pairs that are compared.
const QUANTITIES = 12;

export const numericDrift: Rule<Grounds> = {
  id: 'numeric-drift',
  severity: 'block',
  summary: 'A claim gives another number than the source that it cites.',
  rationale:
    'A reader takes a cited figure on trust. Amounts are compared by value, so 1500 ms is 1.5 seconds and "three" is 3, while 30 minutes is not 30 seconds. A number is reported when the cited document gives a different one for the same thing. Rounding that says so or that only drops far decimals, and sums or products of the source\'s numbers, pass. An amount that the document does not speak of at all warns.',
  remedy: "Use the source's figure and unit, or cite the source of yours.",
  *check({ accounts }) {
    for (const { account, claim, ids } of sourcedClaimsIn(accounts)) {
      for (const { clause, quantity, rival } of driftsIn(claim)) {
        const figure = figureOf(quantity, clause);
        const fault = `cites ${ids} for ${figure}, but that source gives ${rival ? 'another' : 'no such'} figure`;
        yield {
          ...about(account, claim.sentence, fault, [ids, figure]),
          excerpt: { before: rival?.clause.text.trim(), after: clause.text.trim() },
          severity: rival ? undefined : 'warn',
        };
      }
    }
  },
};

const figureOf = ({ start, end }: Quantity, { tokens }: Clause): string =>
  tokens
    .slice(start, end)
    .join(' ')
    .replace(/ (?=%)|(?<=[$€£¥]) /g, '');

function* driftsIn(claim: CitedClaim): Generator<{ clause: Clause; quantity: Quantity; rival?: Stated }> {
  const clauses = clausesOf(claim);
  const claimed = clauses.flatMap(({ quantities }) => quantities).slice(0, QUANTITIES);
  for (const clause of clauses.filter(({ quantities }) => quantities.length)) {
    const stated = claim.sources
      .flatMap((source) => candidatesFor(clause, source))
      .flatMap((other) => {
        const shared = sharedTerms(clause, other).filter((term) => !isListedScale(term));
        return other.quantities.slice(0, QUANTITIES).map((quantity) => ({ quantity, clause: other, shared }));
      });
    for (const quantity of clause.quantities) {
      const lead = clause.tokens.slice(Math.max(0, quantity.start - 2), quantity.start).join(' ');
      if (NOT_CLAIMED.test(lead)) continue;
      const slack = APPROXIMATE.test(lead) ? APPROXIMATION : 0;
      const supports = (other: Stated) =>
        agrees(quantity, other.quantity, slack) ||
        isRounded(quantity, other.quantity) ||
        isExceeded(quantity, lead, other);
      const support = nearest(stated.filter(supports));
      const rivals = stated.filter((other) => isRival(quantity, other) && !supports(other));
      if (support) {
        const rival = nearest(rivals);
        if (rival && isAboutSomethingElse(support, rival)) yield { clause, quantity, rival };
      } else if (!isDerived(quantity, clause, stated, claimed)) {
        // "Raised from 30 to 60 seconds" has already given the source's figure its due.
        const rival = nearest(rivals.filter((other) => !claimed.some((own) => agrees(own, other.quantity))));
        const isMeasure = quantity.dimension !== 'count' && !quantity.implied;
        if (rival ?? (isMeasure && !rivals.length)) yield { clause, quantity, rival };
      }
    }
  }
}

const nearest = (stated: readonly Stated[]): Stated | undefined =>
  stated.toSorted((a, b) => b.shared.length - a.shared.length)[0];

const decimalsOf = ({ value }: Quantity): number => String(value).split('.')[1]?.length ?? 0;

/** 99.947 may be given as 99.9. But 99.95 may not: so short a figure was chosen, not measured. */
function isRounded(own: Quantity, given: Quantity): boolean {
  const decimals = decimalsOf(own);
  if (typeof given.value !== 'number' || !decimals || decimalsOf(given) < decimals + 2) return false;
  return agrees(own, { ...given, value: Number(given.value.toFixed(decimals)) });
}

/** "More than 40" is a fair account of 48, unless that is itself a limit. */
function isExceeded(own: Quantity, lead: string, { quantity, clause }: Stated): boolean {
  if (!lead.endsWith('minimum') || SETS_LIMIT.test(clause.tokens.join(' '))) return false;
  return magnitudeOf(own) < magnitudeOf(quantity) && agrees(own, quantity, ROUNDED_DOWN);
}

/** Whether the source's quantity could be its figure for what the claim's measures. */
function isRival(own: Quantity, { quantity, shared }: Stated): boolean {
  if (!areComparable(own, quantity)) return own.value === quantity.value && !own.implied && shared.length > 0;
  const isImplied = own.implied || quantity.implied;
  if (own.dimension !== 'count') return !isImplied || (Boolean(quantity.implied) && shared.length > 0);
  const sameNoun = stemOf(own.noun ?? '') === stemOf(quantity.noun ?? '');
  if (isImplied) return sameNoun && shared.length > 1;
  return shared.length >= (sameNoun || !own.noun || !quantity.noun ? 1 : 2);
}

/** The figure is in the source, but in a clause on another subject, while the claim's subject has its own. */
function isAboutSomethingElse(support: Stated, rival: Stated): boolean {
  const hasOwnSubject = [...support.clause.terms.keys()].some(
    (term) => !isListedScale(term) && !support.shared.includes(term),
  );
  const isNearer =
    rival.shared.length > support.shared.length && support.shared.every((term) => rival.shared.includes(term));
  return hasOwnSubject && isNearer;
}

/** Whether it follows from a figure that the claim took from the source and one more, as a total or a difference. */
function isDerived(own: Quantity, { text }: Clause, stated: readonly Stated[], claimed: readonly Quantity[]): boolean {
  const given = stated.slice(0, QUANTITIES).map(({ quantity }) => quantity);
  const others = given.concat(claimed.filter((other) => other !== own));
  return given.some((a) =>
    others.some((b) => {
      const [x, y] = [magnitudeOf(a), magnitudeOf(b)];
      const results = [
        ...(b.dimension === 'count' ? [x * y] : []),
        ...(a.dimension === b.dimension ? [x + y, x - y] : []),
      ];
      const isWorkedOut = (claimed.length > 1 || SUMS_UP.test(text)) && a !== b && a.dimension === own.dimension;
      return isWorkedOut && results.some((result) => agrees(own, { ...own, value: result / own.size }));
    }),
  );
}
