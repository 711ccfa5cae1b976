import { indexedBy } from '../../group.ts';
import type { Fact } from '../../run/run.ts';

/** Why a fact no longer holds. */
export interface Staleness {
  /** The fact that expired or was superseded: itself, or one that it was derived from. */
  origin: Fact;
  cause: 'expired' | 'superseded';
}

/** How some facts stood at one time. */
export interface Standing {
  facts: readonly Fact[];
  /** Those from the policy's file, which a bundle cannot overrule. */
  trusted: ReadonlySet<Fact>;
  stale: ReadonlyMap<Fact, Staleness>;
  /** Neither stale nor yet to begin. */
  live: readonly Fact[];
  /** Live facts about one thing that give different values. */
  conflicts: readonly Fact[][];
}

export function standingAt(time: string, trusted: readonly Fact[], reported: readonly Fact[]): Standing {
  const facts = trusted.concat(reported);
  const instant = Date.parse(time);
  const hasCome = (when: string) => Date.parse(when) <= instant;
  const hasBegun = (fact?: Fact) => !fact?.valid_from || hasCome(fact.valid_from);
  // The first fact with an id has it. The policy's come first, so a bundle cannot postpone a successor.
  const byId = new Map(facts.toReversed().map((fact) => [fact.fact_id, fact]));

  const stale = new Map<Fact, Staleness>();
  for (const fact of facts) {
    const { superseded_by, valid_until } = fact;
    if (superseded_by && hasBegun(byId.get(superseded_by))) stale.set(fact, { origin: fact, cause: 'superseded' });
    else if (valid_until && hasCome(valid_until)) stale.set(fact, { origin: fact, cause: 'expired' });
  }

  // A bundle's copy of a policy's fact goes stale with it.
  const policyValues = new Map(trusted.map(({ fact_id, value }) => [fact_id, value]));
  const isCopy = ({ fact_id, value }: Fact) =>
    policyValues.has(fact_id) && (value === undefined || value === policyValues.get(fact_id));
  const dependants = indexedBy(facts, (fact) => fact.derived_from.concat(isCopy(fact) ? fact.fact_id : []));
  // A Map's iterator also visits the entries added on the way, which makes this a breadth-first search.
  for (const [{ fact_id }, staleness] of stale) {
    for (const dependant of dependants.get(fact_id) ?? []) if (!stale.has(dependant)) stale.set(dependant, staleness);
    dependants.delete(fact_id);
  }
  const live = facts.filter((fact) => !stale.has(fact) && hasBegun(fact));
  return { facts, trusted: new Set(trusted), stale, live, conflicts: conflictsAmong(live) };
}

const plain = (text = '') => text.trim().toLowerCase();

function conflictsAmong(facts: readonly Fact[]): Fact[][] {
  const stated = facts.filter(({ subject, value }) => subject && value);
  const byTopic = Map.groupBy(stated, ({ subject, predicate }) => `${plain(subject)}\n${plain(predicate)}`);
  return [...byTopic.values()].filter((group) => group.some(({ value }) => plain(value) !== plain(group[0]?.value)));
}

/** "`a`, which expired on 2026-01-07", for a message. It never gives a value, which may be a secret. */
export function describeStale(fact: Fact, { origin, cause }: Staleness): string {
  const fate =
    cause === 'expired'
      ? `expired on ${origin.valid_until?.slice(0, 10)}`
      : `was superseded by \`${origin.superseded_by}\``;
  const derivation = origin.fact_id === fact.fact_id ? '' : ` derived from \`${origin.fact_id}\`,`;
  return `\`${fact.fact_id}\`,${derivation} which ${fate}`;
}
