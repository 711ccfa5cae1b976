import { defineGate } from '../gate.ts';
import { changedAnchor } from './changed-anchor.ts';
import { conflictingFacts } from './conflicting-facts.ts';
import { doubtfulFact } from './doubtful-fact.ts';
import { type Memory, memoryOf } from './memory.ts';
import { staleFact } from './stale-fact.ts';
import { staleValue } from './stale-value.ts';

export const gate = defineGate<Memory>({
  prepare: memoryOf,
  rules: [staleFact, staleValue, conflictingFacts, doubtfulFact, changedAnchor],
  basis: ({ hasRun, change }) => (!hasRun ? 'observed' : change?.origin === 'git' ? 'both' : 'reported'),
  metrics: ({ reliances }) => ({
    facts: new Set(reliances.flatMap(({ facts }) => facts)).size,
    stale_facts: new Set(reliances.flatMap(({ stale }) => [...stale.keys()])).size,
  }),
});
