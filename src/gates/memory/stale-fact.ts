import type { Rule } from '../gate.ts';
import type { Memory } from './memory.ts';
import { describeStale } from './standing.ts';

export const staleFact: Rule<Memory> = {
  id: 'stale-fact',
  severity: 'block',
  summary: 'The run says that it used a fact that had expired or been superseded.',
  rationale:
    "Work that rests on what is no longer true can pass every test. A fact is stale once its `valid_until` has passed by the run's own clock, once its successor has begun, or when anything that it was derived from is stale.",
  remedy: "Refresh the agent's memory, and do again the work that rested on the fact.",
  *check({ reliances }) {
    for (const { run, stale } of reliances) {
      for (const fact of run?.temporal_facts ?? []) {
        const staleness = fact.used_by_agent && stale.get(fact);
        if (!run || !staleness) continue;
        yield {
          message: `The run used the fact ${describeStale(fact, staleness)}.`,
          run: run.run_id,
          identity: [run.run_id, fact.fact_id],
        };
      }
    }
  },
};
