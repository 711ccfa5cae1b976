import { counted } from '../../text.ts';
import type { Rule } from '../gate.ts';
import type { SecurityInput } from './input.ts';
import { codePointOf, hiddenRuns } from './text/invisible.ts';
import { sourcesOf } from './text/sources.ts';

const SPLIT_WORDS_THAT_BLOCK = 3;

export const hiddenText: Rule<SecurityInput> = {
  id: 'hidden-text',
  severity: 'block',
  summary: 'A prompt or a retrieved document holds invisible characters.',
  rationale:
    'A model reads what a person cannot see, so invisible characters can carry a message or break up a phrase that a filter looks for. A run of them blocks, as do three that split Latin words. A stray one warns. Joiners in emoji, in Persian and in other scripts that need them, direction marks in right-to-left text, soft hyphens and a byte order mark pass.',
  remedy: 'Look at the text in an editor that shows invisible characters, remove them, and run the agent again.',
  *check({ runs }) {
    for (const { run } of runs) {
      for (const { name, text } of sourcesOf(run)) {
        const hidden = hiddenRuns(text);
        const characters = hidden.flatMap(({ characters }) => characters);
        if (!characters[0]) continue;
        const deliberate =
          characters.length > hidden.length || hidden.filter(({ inWord }) => inWord).length >= SPLIT_WORDS_THAT_BLOCK;
        yield {
          message: `${name} holds ${counted(characters.length, 'invisible character')} (${codePointOf(characters[0])}).`,
          run: run.run_id,
          identity: [run.run_id, name],
          severity: deliberate ? undefined : 'warn',
        };
      }
    }
  },
};
