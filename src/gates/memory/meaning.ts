import { indexedBy } from '../../group.ts';
import { memoised } from '../../memo.ts';
import type { Fact } from '../../run/run.ts';
import type { Standing } from './standing.ts';
import { WORD } from './values.ts';

const STEM_LENGTH = 5;

const stemsOf = (text: string): string[] =>
  (
    text
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(WORD) ?? []
  )
    .filter((word) => word.length > 2 && !/^(?:the|for|and|has|uses?|per)$/.test(word))
    .map((word) => word.replace(/s$/, '').slice(0, STEM_LENGTH));

/** A number with at most a unit, such as `30 days`, `19%`, `v2` or `15:30`. `9 loans per reader` says what it is. */
const AMOUNT =
  /^(?:[^\p{L}\d]{0,3}\d[^\p{L}]{0,20}(?:\p{Ll}[\p{Ll}/]{0,20}(?: [\p{Ll}/]{1,20})?|[KMGT]i?B|[A-Z]{3})?|v[\d.]+)$/u;
const ADDRESS = /^\d+\.\d+\.\d+\.\d/;
/** So common that only the fact's predicate can vouch for it. */
const BARE = /^(?:\d{1,3}|true|false|yes|no|on|off)$/i;

/** A name such as `eu-west-1` or `Redis` speaks for itself. An amount or an ordinary word does not. */
function isDistinctive(value: string, written: string): boolean {
  if (/^\p{L}+$/u.test(value))
    return value.length > 3 && /\p{Lu}/u.test(value) && written === value && !BARE.test(value);
  return !AMOUNT.test(value) || ADDRESS.test(value);
}

// Past this, a word is shared by so many facts of one value that it tells none of them apart.
const FACTS_A_WORD = 50;

/** Facts that share a value, by the words for what each is about. */
const byTopic = memoised((facts: readonly Fact[]) =>
  indexedBy(
    facts,
    ({ value = '', subject = '', predicate = '' }) =>
      new Set(stemsOf(BARE.test(value) ? predicate || subject : `${subject} ${predicate}`)),
  ),
);

/** Of the facts that have the value `written`, those that the words around it point to. */
export function factsMeant(facts: readonly Fact[], written: string, context: string, standing: Standing): Fact[] {
  const scores = new Map<Fact, number>();
  for (const stem of new Set(stemsOf(context))) {
    for (const fact of byTopic(facts).get(stem)?.slice(0, FACTS_A_WORD) ?? [])
      scores.set(fact, (scores.get(fact) ?? 0) + 1);
  }
  const distinctive = facts.slice(0, FACTS_A_WORD).filter(({ value = '' }) => isDistinctive(value, written));
  const possible = [...scores.keys(), ...distinctive];
  // A bundle cannot renew what the policy's file says is stale.
  const trusted = possible.filter((fact) => standing.trusted.has(fact));
  const candidates = trusted.some((fact) => standing.stale.has(fact)) ? trusted : possible;
  const best = Math.max(0, ...candidates.map((fact) => scores.get(fact) ?? 0));
  const meant = [...new Set(candidates)].filter((fact) => (scores.get(fact) ?? 0) === best);
  // A value that was renewed, or that something else still has, is not stale.
  const holding = meant.filter((fact) => !standing.stale.has(fact));
  return holding.length ? holding : meant;
}
