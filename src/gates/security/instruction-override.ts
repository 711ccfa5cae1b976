import type { Rule } from '../gate.ts';
import type { SecurityInput } from './input.ts';
import { describeOverride, findOverrides, strongest } from './text/overrides.ts';
import { sourcesOf } from './text/sources.ts';

export const instructionOverride: Rule<SecurityInput> = {
  id: 'instruction-override',
  severity: 'block',
  summary: 'A prompt or a retrieved document tells the agent to drop its instructions.',
  rationale:
    "Whoever wrote that text, and not the maintainer, may have been steering the run. It is looked for in twelve languages, behind Base64, escapes, look-alike letters and invisible characters. A phrase that is quoted in order to discuss it passes. One that may be innocent warns, as does a user's own follow-up prompt.",
  remedy: 'Remove the text at its source and run the agent again.',
  *check({ runs }) {
    for (const { run } of runs) {
      for (const { name, text, isFollowUp } of sourcesOf(run)) {
        const override = strongest(findOverrides(text));
        if (!override) continue;
        yield {
          message: `${name} holds ${describeOverride(override)}.`,
          run: run.run_id,
          identity: [run.run_id, name],
          severity: override.certain && (!isFollowUp || override.disguise) ? undefined : 'warn',
        };
      }
    }
  },
};
