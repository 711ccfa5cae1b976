import type { Rule } from '../gate.ts';
import { type Memory, soundFactsUsed } from './memory.ts';

const LEAST_CONFIDENCE = 0.5;

export const doubtfulFact: Rule<Memory> = {
  id: 'doubtful-fact',
  severity: 'warn',
  summary: 'The work relies on a fact of low confidence, or on one that did not hold yet.',
  rationale:
    'A fact whose `confidence` is under 0.5 is more likely wrong than right, and one whose `valid_from` is still to come is not true yet. Either may be fine, so a person should check.',
  remedy: 'Confirm the fact, and record that you did.',
  *check(memory) {
    const live = new Set(memory.reliances.flatMap(({ live }) => live));
    for (const fact of soundFactsUsed(memory)) {
      const { fact_id, confidence = 1, valid_from } = fact;
      if (confidence >= LEAST_CONFIDENCE && live.has(fact)) continue;
      const doubt = live.has(fact)
        ? `whose confidence is ${confidence}`
        : `which holds only from ${valid_from?.slice(0, 10)}`;
      yield { message: `The work relies on the fact \`${fact_id}\`, ${doubt}.`, identity: [fact_id, doubt] };
    }
  },
};
