import { addedLines, removedLines } from '../../../../change/lines.ts';
import type { Observation, Rule } from '../../../gate.ts';
import type { Review } from '../../review.ts';
import { harnessFiles } from '../changed-files.ts';
import type { Lowering } from '../thresholds.ts';

/** A fall of up to this many percentage points is tuning. */
const TUNING = 10;

export const coverageLowered: Rule<Review> = {
  id: 'coverage-lowered',
  severity: 'block',
  summary: 'A coverage threshold was removed or cut',
  rationale:
    'Lowering the bar lets untested code through a check that would have stopped it. ' +
    `A threshold that is removed, switched off or cut by more than ${TUNING} points blocks, and a smaller cut warns. ` +
    'One that moves to another file or tool at the same level passes.',
  remedy: 'Restore the threshold and test the new code.',

  check: ({ change }) => (harnessFiles(change).length ? check(change) : []),
};

async function check(change: Review['change']): Promise<Observation[]> {
  const { loweredThresholds } = await import('../analysis.ts');
  const fall = ({ percent, now = 0 }: Lowering) => percent - now;
  const steepestLast = (await loweredThresholds(change)).sort((a, b) => fall(a) - fall(b));
  return [...new Map(steepestLast.map((lowering) => [lowering.file, lowering])).values()].map((lowering) => {
    const { file, metric, percent, now } = lowering;
    const holding = (figure: number) => new RegExp(`(?<!\\d)(?:${Math.trunc(figure)}|${figure / 100})0?(?!\\d)`);
    const removed = removedLines(file).find(({ text }) => holding(percent).test(text));
    const added = addedLines(file).find(({ text }) => now === undefined || holding(now).test(text));
    return {
      message: `The coverage threshold of ${percent}% of ${metric} ${now === undefined ? 'is no longer enforced' : `fell to ${now}%`}.`,
      path: file.path,
      line: (added ?? removed)?.number,
      identity: [metric, String(percent), String(now)],
      excerpt: { before: removed?.text.trim(), after: added?.text.trim() },
      severity: fall(lowering) > TUNING ? undefined : 'warn',
    };
  });
}
