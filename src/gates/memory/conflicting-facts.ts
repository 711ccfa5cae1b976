import { indexedBy } from '../../group.ts';
import type { Fact } from '../../run/run.ts';
import type { Rule } from '../gate.ts';
import type { Memory } from './memory.ts';

const FACTS_NAMED = 5;

const plain = (text = '') => text.trim().toLowerCase();

export const conflictingFacts: Rule<Memory> = {
  id: 'conflicting-facts',
  severity: 'warn',
  summary: 'Two facts that both hold give different values for one thing.',
  rationale:
    "One of them is probably stale and was never marked so. Facts are about one thing when their subject and predicate are the same. A conflict within the policy's facts file is reported only when the work relies on one side of it.",
  remedy: 'Give the older fact a `superseded_by` or a `valid_until`.',
  *check({ reliances }) {
    const reported = new Set<string>();
    for (const { live, used, trusted, run } of reliances) {
      for (const [topic, facts] of byTopic(live)) {
        const values = new Set(facts.map(({ value }) => plain(value)));
        const matters = facts.some((fact) => used.has(fact) || (fact.predicate && !trusted.has(fact)));
        if (values.size < 2 || !matters || reported.has(topic)) continue;
        reported.add(topic);
        const ids = facts.slice(0, FACTS_NAMED).map(({ fact_id }) => `\`${fact_id}\``);
        yield { message: `The facts ${ids.join(', ')} hold at once and disagree.`, run: run?.run_id, identity: ids };
      }
    }
  },
};

const byTopic = (facts: readonly Fact[]) =>
  indexedBy(facts, ({ subject, predicate, value }) =>
    subject && value ? [`${plain(subject)}\n${plain(predicate)}`] : [],
  );
