import { counted } from '../../text.ts';
import type { Rule } from '../gate.ts';
import type { Trajectories } from './trajectory.ts';

const LINES_NAMED = 5;

export const unreadableLines: Rule<Trajectories> = {
  id: 'unreadable-lines',
  severity: 'warn',
  summary: 'Part of a transcript could not be read.',
  rationale:
    'The rest was judged, but whatever the agent did in those lines was not. A transcript copied while the agent ran, or put through a secret scrubber, often has such lines.',
  remedy: 'Supply the whole transcript, as the agent wrote it.',
  *check({ runs }) {
    for (const { run_id, unreadable_lines: lines = [] } of runs) {
      if (!lines.length) continue;
      const named = lines.slice(0, LINES_NAMED).join(', ') + (lines.length > LINES_NAMED ? ', …' : '');
      yield {
        message: `${counted(lines.length, 'line')} of the transcript could not be read or judged (line ${named}).`,
        run: run_id,
        identity: [run_id, lines.join()],
      };
    }
  },
};
