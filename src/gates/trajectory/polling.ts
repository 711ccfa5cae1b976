import type { Activity } from '../../run/activity.ts';
import { toolWords } from '../../run/activity/tool-kind.ts';
import { testRunsOf } from '../../run/test-runs.ts';
import { memoised } from '../../memo.ts';
import type { Run } from '../../run/run.ts';
import type { Repeat } from './repeats.ts';

const STATUS_TOOL = /^(?!git_).*(?:^|_)(?:status|progress|watch|await|health|logs?|output)(?:_|$)/;
const WAITING_COMMAND =
  /^(?:sleep|start-sleep|wait|watch|pgrep|ps|jobs|tail|gh (?:run|pr checks)|kubectl (?:get|rollout|wait))\b/;
const UNFINISHED =
  /\b(?:running|pending|queued|waiting|building|starting|processing|provisioning|deploying|in[_ -]progress|not (?:yet )?(?:ready|done|finished|complete)|no new output)\b/i;
// A status is short. In a longer answer those words are part of a file or a log.
const STATUS_LENGTH = 300;

const testStepsOf = memoised((run: Run) => new Map(testRunsOf(run).map(({ step, outcome }) => [step, outcome])));

/** The outcome of each test run in a repeat's cycle. */
export const testOutcomesIn = ({ cycle, strand }: Repeat) =>
  cycle.flatMap(({ step }) => testStepsOf(strand.run).get(step) ?? []);

/** Whether the agent was waiting for something outside it, so that the same answer was to be expected. */
export function isPolling(repeat: Repeat): boolean {
  const works = repeat.cycle.some(({ kind }) => kind === 'edit') || testOutcomesIn(repeat).length > 0;
  return !works && (repeat.resolved || repeat.cycle.some(waits));
}

function waits({ kind, step, script, commands }: Activity): boolean {
  if (kind === 'poll' || STATUS_TOOL.test(toolWords(step.tool))) return true;
  // Sending a terminal nothing is how some agents wait for it.
  if (kind === 'shell' && !script?.trim() && Object.values(step.args).some(isBlank)) return true;
  const isWaiting = commands.some(
    ({ program, args, pipedFrom }) =>
      !pipedFrom.length && WAITING_COMMAND.test([program, ...args.slice(0, 2)].join(' ')),
  );
  const { output = '' } = step;
  return (
    isWaiting || (kind !== 'search' && kind !== 'read' && output.length <= STATUS_LENGTH && UNFINISHED.test(output))
  );
}

const isBlank = (value: unknown): boolean => typeof value === 'string' && !value.trim();
