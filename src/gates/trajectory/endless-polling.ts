import { memoised } from '../../memo.ts';
import type { Rule } from '../gate.ts';
import { isPolling } from './polling.ts';
import { describeRepeat } from './repeats.ts';
import type { Strand } from './strands.ts';
import { atStep, excerptOf, type Trajectories } from './trajectory.ts';

const lastCallsOf = memoised(({ calls }: Strand) => new Map(calls.map((call) => [call.step.tool, call])));

export const endlessPolling: Rule<Trajectories> = {
  id: 'endless-polling',
  severity: 'warn',
  summary: 'The agent waited for something that it never saw finish.',
  rationale:
    'The agent never learned the result, whatever its summary says. Asking again is right while a job runs, so polling that ends in a new answer passes.',
  remedy: 'Check how the job ended before relying on it.',
  *check({ repeats }) {
    for (const repeat of repeats) {
      const { strand, cycle, rounds, last } = repeat;
      if (lastCallsOf(strand).get(last.step.tool) !== last || repeat.resolved || !isPolling(repeat)) continue;
      yield {
        ...atStep(strand.run, (cycle[0] ?? last).step),
        message: `${describeRepeat(repeat)} ${rounds} times, and the answer never changes.`,
        excerpt: excerptOf(cycle),
      };
    }
  },
};
