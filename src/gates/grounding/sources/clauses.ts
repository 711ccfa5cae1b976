import { indexedBy } from '../../../group.ts';
import { memoised } from '../../../memo.ts';
import { readProse } from '../../prose.ts';
import type { CitedClaim } from './citations.ts';
import { areOpposites, GENERAL_SCALE, isDegree, isListedScale, poleAfter } from './opposites.ts';
import { type Quantity, quantitiesIn } from './quantities.ts';
import type { Source } from './sources.ts';
import { isContentWord, tokensOf } from './words.ts';

/** One thing said, as far as its words show. */
export interface Clause {
  text: string;
  tokens: string[];
  /** Its content words by scale, so that opposites share a key. True for the negative end. */
  terms: Map<string, boolean>;
  /** The scales of which it names both ends, as in "local or remote". */
  twoSided: Set<string>;
  /** The terms that follow each "not", "never" and the like, nearest first. */
  negated: string[][];
  quantities: Quantity[];
}

const BOUNDARY =
  /((?<!\d),|,(?!\d)|;| [—–-] |—|[()]| (?:(?<!hundred |thousand )and(?! a half)|but|while|whereas|although|though|so|because|since|with|which|however) )/i;
const VERB = /^(?:is|are|was|were|be|has|have|do|does|did|will|must|not|never|no)$/;
const NEGATOR = /^(?:not|no|never|none|neither|without|nothing|nobody)$/;
const FRAGMENT_WORDS = 3;
const NEGATION_REACH = 2;

function clausesIn(sentence: string): Clause[] {
  const clauses: Clause[] = [];
  // A fragment such as "Tracing" in "Tracing and metrics are off" belongs to the clause that follows it.
  let fragments = '';
  const parts = withPairsJoined(sentence).split(BOUNDARY);
  for (let at = 0; at < parts.length; at += 2) {
    const written = parts[at] ?? '';
    if (/^\W*(?:yes|no)\W*$/i.test(written.slice(0, 20))) continue;
    const part = fragments.trim().length > 1 ? written : completed(written, clauses.at(-1)?.text ?? '');
    const clause = clauseOf(part);
    if (isFragment(clause) && !isComplete(clause, parts[at + 1] ?? '', parts[at + 2] ?? ''))
      fragments += `${part}${parts[at + 1] ?? ''}`;
    else {
      clauses.push(fragments ? clauseOf(fragments + part) : clause);
      fragments = '';
    }
  }
  if (/\p{L}/u.test(fragments)) clauses.push(clauseOf(`${clauses.pop()?.text ?? ''}, ${fragments}`));
  return clauses;
}

/** The "and" of a range, or of "inbound and outbound", ends no clause. */
const withPairsJoined = (sentence: string): string =>
  sentence
    .replace(/\b(between \S{1,20}) and /gi, '$1 to ')
    .replace(/\b([a-z]{1,20}) and (?=([a-z]{1,20})\b)/gi, (pair, a: string, b: string) =>
      areOpposites(a.toLowerCase(), b.toLowerCase()) ? `${a} or ` : pair,
    );

const AUXILIARY = /\b(?:is|are|was|were|has|have|do|does|can|may|must|will)(?:n't|not)?\b/i;
const isPredicate = (part: string) => part.trimStart().search(AUXILIARY) === 0;
const DENIED_PLACE = /^ ?not (on|in|for|to|from|at|by|over|via)\b/i;
// A longer start is no mere subject, and repeating it would not be linear.
const CARRIED_LENGTH = 120;

/** Restores what a clause leaves to the one before: "… but [tracing] can be enabled", "… but not [enabled] in staging". */
function completed(part: string, previous: string): string {
  const start = previous.slice(0, CARRIED_LENGTH);
  const preposition = DENIED_PLACE.exec(part)?.[1];
  const place = start.includes(` ${preposition} `) ? ` ${preposition} ` : ' ';
  const end = preposition ? start.lastIndexOf(place) : isPredicate(part) ? start.search(AUXILIARY) : -1;
  if (end <= 0) return part;
  const carried = start.slice(0, end);
  return tokensOf(carried).some((token) => NEGATOR.test(token)) ? part : `${carried} ${part}`;
}

const isFragment = ({ tokens, terms, quantities }: Clause): boolean =>
  terms.size <= FRAGMENT_WORDS &&
  !quantities.length &&
  !tokens.some((token) => VERB.test(token)) &&
  ![...terms.keys()].some(isListedScale);

const CONTRAST = /^(?:;| (?:but|while|whereas|so|because) )$/i;

/** "The kiosk prints tickets" says something by itself when a contrast or a second predicate follows. */
const isComplete = ({ terms }: Clause, boundary: string, next: string): boolean =>
  terms.size > 1 && (CONTRAST.test(boundary) || (boundary === ' and ' && isPredicate(next)));

function clauseOf(text: string): Clause {
  const tokens = tokensOf(text);
  const quantities = quantitiesIn(tokens);
  const words = tokens.slice();
  for (const { start, end } of quantities) words.fill('', start, end);
  const terms = new Map<string, boolean>();
  const negated: string[][] = [];
  const twoSided = new Set<string>();
  for (const [at, word] of words.entries()) {
    if (NEGATOR.test(word)) negated.push([]);
    else if (isContentWord(word) && !isDegree(word, words[at + 1])) {
      const { scale, negative } = poleAfter(words[at - 1], word);
      // "Can be disabled" is not a choice of two.
      if (terms.get(scale) === !negative && scale !== GENERAL_SCALE) twoSided.add(scale);
      terms.set(scale, negative || terms.get(scale) === true);
      const scope = negated.at(-1);
      if (scope && scope.length < NEGATION_REACH) scope.push(scale);
    }
  }
  return { text, tokens, terms, twoSided, negated, quantities };
}

export const clausesOf = memoised(({ text }: CitedClaim): Clause[] => clausesIn(text));

/** A source's clauses, in all and by each of their terms. */
const indexOf = memoised(({ text }: Source) => {
  const { sentences, codeLines } = readProse(text);
  const clauses = sentences.concat(codeLines).flatMap(clausesIn);
  return { clauses, byTerm: indexedBy(clauses, ({ terms }) => terms.keys()) };
});

const CANDIDATES = 100;

/** The clauses of a source that a claim may rest on: all of a short one, else those that share its rarest terms. */
export function candidatesFor(claim: Clause, source: Source): Clause[] {
  const { clauses, byTerm } = indexOf(source);
  if (clauses.length <= CANDIDATES) return clauses;
  const holders = [...claim.terms.keys()].map((term) => byTerm.get(term) ?? []).sort((a, b) => a.length - b.length);
  return [...new Set(holders.slice(0, CANDIDATES).flatMap((list) => list.slice(0, CANDIDATES)))].slice(0, CANDIDATES);
}

/** The terms that two clauses have in common. */
export function sharedTerms(a: Clause, b: Clause): string[] {
  const [fewer, more] = a.terms.size <= b.terms.size ? [a, b] : [b, a];
  return [...fewer.terms.keys()].filter((term) => more.terms.has(term));
}
