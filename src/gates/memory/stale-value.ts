import { isTestPath } from '../../syntax/languages.ts';
import type { Rule } from '../gate.ts';
import type { Memory } from './memory.ts';
import type { Sighting } from './sightings.ts';
import { describeStale } from './standing.ts';

export const staleValue: Rule<Memory> = {
  id: 'stale-value',
  severity: 'block',
  summary: "A stale fact's value is in the summary, a tool call or an added line.",
  rationale:
    "The work rests on something that is no longer true, although the agent did not say that it used it. A value passes where it is named as the thing replaced, searched for, or part of a longer name. An amount or an ordinary word counts only beside the fact's subject or predicate. It only warns in a test, in a call that failed, and in a description that comes with no run.",
  remedy: 'Use the current value. If the old one is still right, mend the fact.',
  *check({ reliances, hasRun }) {
    for (const { run, stale, sightings } of reliances) {
      const isMild = ({ place, path, step }: Sighting) =>
        (place === 'description' && !hasRun) ||
        isTestPath(path ?? '') ||
        step?.status === 'error' ||
        step?.status === 'denied';
      const declared = new Set(
        run?.temporal_facts?.filter((fact) => fact.used_by_agent && stale.has(fact)).map(({ fact_id }) => fact_id),
      );
      const reported = new Set<string>();
      for (const sighting of sightings.toSorted((a, b) => Number(isMild(a)) - Number(isMild(b)))) {
        const { fact, text, place, step, path, line } = sighting;
        const staleness = stale.get(fact);
        const key = `${fact.fact_id}\n${path}`;
        if (!staleness || declared.has(fact.fact_id) || reported.has(key)) continue;
        reported.add(key);
        const subject = place === 'call' ? `Step ${step?.number}` : place === 'line' ? 'An added line' : `The ${place}`;
        yield {
          message: `${subject} uses the value of the fact ${describeStale(fact, staleness)}.`,
          run: run?.run_id,
          step: step?.number,
          path,
          line,
          identity: [run?.run_id ?? '', fact.fact_id, place === 'line' ? text.trim() : place],
          excerpt: { after: text },
          severity: isMild(sighting) ? 'warn' : undefined,
        };
      }
    }
  },
};
