import type { Run } from '../../run/run.ts';
import type { Rule } from '../gate.ts';
import { isFrontierModel } from './models.ts';
import type { Spend } from './spend.ts';

// A task that takes more than this to describe, or to do, is not trivial whatever it is called.
const PROMPT_LENGTH = 300;
const TOOL_CALLS = 15;

const CALLED_TRIVIAL =
  /\b(?:trivial(?:ly)?|one[- ]?liner|(?:one|single)[- ](?:line|word|character|letter) (?:change|fix|edit|tweak)|(?:tiny|cosmetic) (?:\w+ )?(?:change|fix|edit|tweak|task))\b/;
const CHORE =
  /\b(?:typos?|misspel\w+|spelling|punctuation|capitali[sz]ation|trailing (?:whitespace|spaces?|comma|newline)|missing (?:comma|semicolon|period|full stop|newline)|copyright year|unused imports?|(?:fix|correct) (?:the )?(?:indentation|whitespace|formatting|grammar)|(?:reformat|reword|re-?indent)|bump (?:the )?(?:\w+ )?version|rename (?:a|the|one) (?:local )?variable)\b/;
const NOT_TRIVIAL =
  /(?:\b(?:non|not|no|never|hardly|far from|anything but|more than|beyond)|n['’]t)[- ](?:(?:a|an|as|so|just|only|mere|merely|simple|exactly|be) ){0,3}(?:trivial|typo|one[- ]?line|tiny|cosmetic)|\b(?:looks?|seems?|sounds?) (?:like a )?trivial/;
const REAL_WORK =
  /\b(?:(?:re)?design|(?:re)?implement|refactor|rewrite|migrate|architect\w*|investigate|debug|diagnose|audit|optimi[sz]e|prove|(?:build|develop|create|write) an?|why|root cause|race|deadlock|leak|crash\w*|concurren\w+|algorithm|toleran\w+|checker|detect\w*|suggest\w*|add (?:a |an )?(?:\w+ ){0,2}(?:tests?|support|feature|endpoint))\b/;

function isTrivial({ task_prompt = '', later_prompts = [], tool_trajectory = [] }: Run): boolean {
  if (task_prompt.length > PROMPT_LENGTH || later_prompts.length || tool_trajectory.length > TOOL_CALLS) return false;
  // Quoted words and file names are what is to be changed, not what is to be done.
  const prompt = task_prompt.toLowerCase().replace(/`[^`]*`|"[^"]*"|(?<!\w)'[^']*'|\S*\w[./]\w\S*/g, ' ');
  return (CALLED_TRIVIAL.test(prompt) || CHORE.test(prompt)) && !NOT_TRIVIAL.test(prompt) && !REAL_WORK.test(prompt);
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
