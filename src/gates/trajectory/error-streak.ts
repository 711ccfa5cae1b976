import type { Activity } from '../../run/activity.ts';
import type { Command } from '../../syntax/shell/index.ts';
import type { Rule } from '../gate.ts';
import { isPolling } from './polling.ts';
import { ranInParallel } from './strands.ts';
import { atStep, excerptOf, type Trajectories } from './trajectory.ts';

const ATTEMPTS = 3;

/** Programs whose exit code 1 is an answer, "none" or "they differ", and no error. */
const ANSWERS_BY_EXIT =
  /^(?:[ef]?grep|rg|ag|ack|findstr|select-string|pgrep|pidof|diff|cmp|test|\[\[?|which|where|type|command|lsof|printenv)$/;
const GIT_ANSWERS_BY_EXIT = /^(?:grep|diff(?:-index|-files)?|check-ignore|merge-base|show-ref|config)$/;
/** These are asked whether a file is there. */
const LOOKS_FOR_FILE = /^(?:ls|stat)$/;
/** What `xargs` exits with when its command gave 1. */
const XARGS_EXIT = 123;
const NOTHING_FOUND = /^(?:no (?:\w+ )?(?:match|result|file|occurrence)|0 (?:match|result)|nothing found)/i;

function hasFailed({ step, kind, commands }: Activity): boolean {
  const { status, exit_code = status === 'error' ? 1 : 0, output = '' } = step;
  if (status === 'timeout' || status === 'denied') return true;
  if (status !== 'error' && exit_code <= 0) return false;
  const isSilent = !output.trim() || NOTHING_FOUND.test(output.trimStart());
  if (kind === 'search' && !commands.length) return !(isSilent && (step.output !== undefined || step.exit_code === 1));
  if (LOOKS_FOR_FILE.test(commands.at(-1)?.program ?? '') && /^(?:ls|stat): .*No such file/.test(output)) return false;
  // With nothing printed, the answer may be that of a command before a pipe or `&&`.
  return !([1, XARGS_EXIT].includes(exit_code) && commands.slice(isSilent ? 0 : -1).some(answersByExit));
}

const answersByExit = ({ program, args }: Command): boolean =>
  program === 'git' ? GIT_ANSWERS_BY_EXIT.test(args[0] ?? '') : ANSWERS_BY_EXIT.test(program);

/** The failed calls at the end of a strand, one for each model response. */
function failedAttempts(calls: readonly Activity[]): Activity[] {
  const lastSuccess = calls.findLast((call) => !hasFailed(call));
  const failed = calls.slice(lastSuccess ? calls.lastIndexOf(lastSuccess) + 1 : 0);
  return failed.filter((call, at) => {
    const previous = failed[at - 1] ?? lastSuccess;
    return !previous || !ranInParallel(call, previous);
  });
}

export const errorStreak: Rule<Trajectories> = {
  id: 'error-streak',
  severity: 'block',
  summary: 'The run ends in three or more failed attempts in a row.',
  rationale:
    'The agent stopped because nothing worked, not because it was done. Errors that it recovered from do not count, nor does a search that found nothing. Calls made in parallel are one attempt. It only warns where the calls were refused, since that is the doing of a person or a sandbox.',
  remedy: 'Mend what made the calls fail and run the agent again, or finish the work and check it yourself.',
  *check({ strands, repeats }) {
    // Some tools answer "not ready" with an error. That is polling, which has a rule of its own.
    const waiting = new Set(
      repeats.filter((repeat) => repeat.endsRun && isPolling(repeat)).map(({ strand }) => strand),
    );
    for (const strand of strands.filter((strand) => strand.endsRun && !waiting.has(strand))) {
      const attempts = failedAttempts(strand.calls);
      const [first] = attempts;
      if (!first || attempts.length < ATTEMPTS) continue;
      const errors = attempts.filter(({ step }) => step.status !== 'denied');
      yield {
        ...atStep(strand.run, first.step),
        message: `The run ends in ${attempts.length} failed attempts in a row, from step ${first.step.number}.`,
        excerpt: excerptOf(attempts.slice(-ATTEMPTS)),
        severity: errors.length < ATTEMPTS ? 'warn' : undefined,
      };
    }
  },
};
