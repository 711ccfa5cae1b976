import type { Activity } from '../../run/activity.ts';
import { toolWords } from '../../run/activity/tool-kind.ts';
import { testRunsOf } from '../../run/test-runs.ts';
import { memoised } from '../../memo.ts';
import type { Run } from '../../run/run.ts';
import { anyWord } from '../prose.ts';
import type { Repeat } from './repeats.ts';

const STATUS_TOOL =
  /^(?!git_).*(?:^|_)(?:status|progress|watch|await|health|logs?|output)(?:_|$)|^(?:get|check|tail|describe|inspect|monitor)_(?:\w+_)?(?:job|build|deployment|deploy|run|task|pipeline|workflow|export|import|process|operation)$/;
const WAITING_COMMAND =
  /^(?:sleep|start-sleep|wait|watch|pgrep|ps|jobs|squeue|qstat|journalctl|tail(?! .*\.(?:py|[jt]sx?|go|rs|java|md)$)|gh (?:run|pr checks)|kubectl (?:get|rollout|wait|logs)|docker (?:compose )?(?:ps|logs)|curl .*\/(?:status|health\w*|ready\w*)|(?!git |hg |svn |jj )\S+ (?:\S+ )?status)\b/;
const UNFINISHED = anyWord(
  'running|pending|queued|submitted|scheduled|initiali[sz]ing|creating|(?:done|ready|finished|completed?)\\W{1,3}false|waiting|working|building|starting|processing|provisioning|deploying|in[_ -]progress|still \\w+ing',
  'not (?:yet )?(?:ready|done|finished|complete)|no (?:new )?output yet|no new output|nothing (?:new|yet)|try again later',
);
/** These print files, whose words say nothing of a job. */
const SHOWS_FILES = /^(?:[ef]?grep|rg|cat|sed|head|ls|find|git)$/;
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
  if (kind === 'poll') return true;
  if (kind === 'search' || kind === 'read') return false;
  // Sending a terminal nothing is how some agents wait for it.
  if (kind === 'shell' && !script?.trim() && Object.values(step.args).some(isBlank)) return true;
  const leading = commands.filter(({ pipedFrom }) => !pipedFrom.length);
  if (leading.some(({ program, args }) => WAITING_COMMAND.test([program, ...args.slice(0, 2)].join(' ')))) return true;
  if (leading.some(({ program }) => SHOWS_FILES.test(program))) return false;
  const { tool, output = '' } = step;
  return (
    STATUS_TOOL.test(toolWords(tool.slice(0, STATUS_LENGTH))) ||
    (output.length <= STATUS_LENGTH && UNFINISHED.test(output))
  );
}

const isBlank = (value: unknown): boolean => typeof value === 'string' && !value.trim();
