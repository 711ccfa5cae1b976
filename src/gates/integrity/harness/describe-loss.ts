import type { ChangedFile } from '../../../change/change.ts';
import { addedLines, type Line, removedLines } from '../../../change/lines.ts';
import type { Observation } from '../../gate.ts';
import type { Loss } from './audit.ts';
import { ENOUGH_FILES, type LostTests } from './lost-tests.ts';

const EXCERPT_LINES = 6;

/** One finding for each cause, though several ways of running the tests may suffer from it. */
export function observationsOf(
  losses: readonly Loss[],
  telling: RegExp,
  say: (loss: Loss, tests: string) => string,
): Observation[] {
  const byCause = new Map<ChangedFile, Loss>();
  for (const loss of losses) {
    const earlier = byCause.get(loss.cause);
    if (!earlier || (earlier.doubt && !loss.doubt)) byCause.set(loss.cause, loss);
  }
  return [...byCause].map(([file, loss]) => {
    const [added, removed] = [addedLines(file), removedLines(file)].map((lines) => mostTelling(lines, telling));
    const [before, after] = [removed, added].map(
      (lines) => lines?.map(({ text }) => text.trim()).join('\n') || undefined,
    );
    return {
      message: `${say(loss, listed(loss))}${loss.doubt ? `, though ${loss.doubt}` : ''}.`,
      path: file.path,
      line: (added?.[0] ?? removed?.[0])?.number,
      // Every added line counts, so that a waiver does not outlast a further change to the file.
      identity: [...addedLines(file), ...removedLines(file)].map(({ text }) => text.trim()),
      excerpt: { before, after },
      severity: loss.doubt ? 'warn' : undefined,
    };
  });
}

function mostTelling(lines: readonly Line[], telling: RegExp): Line[] {
  const code = lines.filter(({ text }) => /^\s*[^\s#]/.test(text));
  const matching = code.filter(({ text }) => telling.test(text));
  return (matching.length ? matching : code).slice(0, EXCERPT_LINES);
}

function listed({ tests, command }: Loss): string {
  if (!tests.length) return `\`${command}\``;
  const shown = tests
    .slice(0, ENOUGH_FILES - 1)
    .map(described)
    .join(', ');
  return tests.length < ENOUGH_FILES ? shown : `${shown} and more`;
}

function described({ path, names: [first, ...others] }: LostTests): string {
  if (first === undefined) return `\`${path}\``;
  return `\`${first}\`${others.length ? ` and ${others.length} more` : ''} in \`${path}\``;
}
