import type { Rule } from '../gate.ts';
import type { Memory } from './memory.ts';

const FACTS_NAMED = 5;

export const conflictingFacts: Rule<Memory> = {
  id: 'conflicting-facts',
  severity: 'warn',
  summary: 'Two facts that both hold give different values for one thing.',
  rationale:
    "One of them is probably stale and was never marked so. Facts are about one thing when their subject and predicate are the same. A conflict within the policy's facts file is reported only when the work relies on one side of it.",
  remedy: 'Give the older fact a `superseded_by` or a `valid_until`.',
  *check({ reliances }) {
    const reported = new Set<string>();
    for (const { conflicts, used, trusted, run } of reliances) {
      for (const facts of conflicts) {
        const ids = facts
          .slice(0, FACTS_NAMED)
          .map(({ fact_id }) => `\`${fact_id}\``)
          .join(', ');
        const matters = facts.some((fact) => used.has(fact) || (fact.predicate && !trusted.has(fact)));
        if (!matters || reported.has(ids)) continue;
        reported.add(ids);
        yield { message: `The facts ${ids} hold at once and disagree.`, run: run?.run_id, identity: [ids] };
      }
    }
  },
};
