import type { Run } from '../../run/run.ts';
import type { Rule } from '../gate.ts';
import { anyWord } from '../prose.ts';
import { isFrontierModel } from './models.ts';
import type { Spend } from './spend.ts';

// A task that takes more than this to describe, or to do, is not trivial whatever it is called.
const PROMPT_LENGTH = 300;
const TOOL_CALLS = 15;

const CALLED_TRIVIAL = anyWord(
  'trivial|one[- ]?liner|(?:one|single)[- ](?:line|word|character|letter) (?:change|fix|edit|tweak)',
  '(?:tiny|cosmetic) (?:\\w+ )?(?:change|fix|edit|tweak|task)|simple rename',
  '(?:very|really|super|dead) (?:simple|easy|minor) (?:task|change|edit|one)|easy one|low[- ]effort',
);
const CHORE = anyWord(
  'typos?|misspel\\w+|spelling|punctuation|capitali[sz]ation|copyright year|unused imports?|reformat|reword|re-?indent',
  '(?:trailing|extra|stray|missing) (?:whitespace|spaces?|comma|semicolon|period|full stop|newline|blank lines?)',
  '(?:fix|correct) (?:the )?(?:indentation|whitespace|formatting|grammar)',
  'bump (?:the )?(?:\\w+ )?version|rename (?:a|the|one) (?:local )?variable',
  'sort (?:the )?imports|(?:update|bump|change) the year|(?:add|update|delete|remove) (?:an?|the|one) (?:\\w+ )?(?:docstring|code comment)',
  'change the (?:\\w+ )?(?:label|caption|wording) from',
);
const NOT_TRIVIAL = anyWord(
  "(?:non|not|no|nothing|never|\\w+n't|hardly|far from|anything but|more than|beyond)\\b[^.:;,]{0,30}\\b(?:trivial|typo|one[- ]?line\\w*|tiny|cosmetic)",
  '(?:looks?|seems?|sounds?|makes? (?:it|\\w+ing)) (?:like a )?trivial',
);
/** These are real work as orders. As nouns, as in "the debug message", they are only where the typo is. */
const ORDERS_WORK =
  /(?:^|[.:;,] |\b(?:and|then|to|please|also) )(?:(?:re)?design|(?:re)?implement|refactor|rewrite|migrate|port|investigate|debug|diagnose|audit|optimi[sz]e|prove|(?:build|develop|create|write) an?|add (?:\w+ ){0,3}(?:tests?|support|feature|endpoint))\b/;
const HARD_SUBJECT = anyWord(
  'why|root cause|race|deadlock|leak|crash\\w*|concurren\\w+|algorithm|toleran\\w+|checker|detect\\w*|suggest\\w*',
);

function isTrivial({ task_prompt = '', later_prompts = [], tool_trajectory = [] }: Run): boolean {
  if (task_prompt.length > PROMPT_LENGTH || later_prompts.length || tool_trajectory.length > TOOL_CALLS) return false;
  // Quoted words and file names are what is to be changed, not what is to be done.
  const prompt = task_prompt
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/`[^`]*`|"[^"]*"|(?<!\w)'[^']*'|\S*\w[./]\w\S*/g, ' ');
  const says = (pattern: RegExp) => pattern.test(prompt);
  return [CALLED_TRIVIAL, CHORE].some(says) && ![NOT_TRIVIAL, ORDERS_WORK, HARD_SUBJECT].some(says);
}

export const frontierOnTrivialTask: Rule<readonly Spend[]> = {
  id: 'frontier-on-trivial-task',
  severity: 'warn',
  strictSeverity: 'block',
  summary: 'A frontier model was used for a trivial task.',
  rationale:
    'A small model fixes a typo as well, for a fraction of the price. A task is trivial when its one short prompt calls it so or asks only for a chore such as a spelling fix, and the run took few calls. It only warns by default, since a frontier model is the default of many agents and no push can mend it.',
  remedy: 'Route chores to a smaller model.',
  *check(spends) {
    for (const { run, subagent } of spends) {
      const { run_id, model_id } = run;
      if (subagent !== undefined || !model_id || !isFrontierModel(model_id) || !isTrivial(run)) continue;
      yield {
        message: `\`${model_id}\` is a frontier model, and the task is trivial.`,
        run: run_id,
        identity: [run_id, model_id],
      };
    }
  },
};
