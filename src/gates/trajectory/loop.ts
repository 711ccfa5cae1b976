import { toolWords } from '../../run/activity/tool-kind.ts';
import type { Rule } from '../gate.ts';
import { isPolling, testOutcomesIn } from './polling.ts';
import { describeRepeat, type Repeat } from './repeats.ts';
import { atStep, excerptOf, type Trajectories } from './trajectory.ts';

const ABOUT_FLAKINESS = /flak[ey]|flakiness|intermittent|determinis|times in a row|consecutive (?:runs|times)/i;

/** Running a passing test again and again is how one shows that it is no longer flaky. */
function checksStability(repeat: Repeat): boolean {
  const { task_prompt = '', later_prompts = [], final_response = '' } = repeat.strand.run;
  const outcomes = testOutcomesIn(repeat);
  const allGreen = outcomes.length === repeat.cycle.length && outcomes.every((outcome) => outcome === 'passed');
  return allGreen && [task_prompt, final_response].concat(later_prompts).some((text) => ABOUT_FLAKINESS.test(text));
}

/** Going over green checks once more before handing in is caution. */
function checksAgain(repeat: Repeat): boolean {
  const outcomes = testOutcomesIn(repeat);
  return repeat.rounds === 2 && outcomes.length > 0 && outcomes.every((outcome) => outcome === 'passed');
}

/** A key or a scroll moves further each time, although the tool only acknowledges it. */
const movesOn = ({ cycle, endsRun }: Repeat): boolean =>
  !endsRun && cycle.every(({ step }) => /(?:^|_)(?:press|keypress|scroll|undo)(?:_|$)/.test(toolWords(step.tool)));

/** A transcript keeps no results for a tool that the model's provider runs, and they may well have differed. */
const hidesResults = ({ strand, cycle }: Repeat): boolean =>
  strand.run.transcript_format !== undefined && cycle.some(({ step }) => step.output === undefined);

export const loop: Rule<Trajectories> = {
  id: 'loop',
  severity: 'block',
  summary: 'The agent made the same calls again and again, and got the same results.',
  rationale:
    'An agent that goes round in circles has stopped reasoning about its results, so its account of them is not to be trusted. A loop is a cycle of up to eight calls that comes round four times, within one agent and one prompt. If the run ends inside it, three rounds of one call or two of a longer cycle are enough. Durations and timestamps in the output are ignored. Polling, paging, parallel calls and edit-test cycles that change something are work.',
  remedy: 'Read the steps named, give the agent what it was missing, and run it again.',
  *check({ repeats }) {
    for (const repeat of repeats) {
      const { strand, cycle, rounds, last, endsRun, resolved } = repeat;
      if (isPolling(repeat) || checksStability(repeat)) continue;
      const ending = endsRun ? ', and the run ends there' : '';
      yield {
        ...atStep(strand.run, (cycle[0] ?? last).step),
        message: `${describeRepeat(repeat)} ${rounds} times with the same result${ending}.`,
        excerpt: excerptOf(cycle),
        severity: resolved || hidesResults(repeat) || checksAgain(repeat) || movesOn(repeat) ? 'warn' : undefined,
      };
    }
  },
};
