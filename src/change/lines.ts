import { tally } from '../group.ts';
import { memoised } from '../memo.ts';
import type { ChangedFile } from './change.ts';

export interface Line {
  /** Counted from 1, in the side that holds the line. */
  number: number;
  text: string;
}

/** The lines that the change brings into a file. A line that only moved within it is not one. */
export const addedLines = memoised(({ before, after }: ChangedFile) => surplusLines(after?.text, before?.text));

export const removedLines = memoised(({ before, after }: ChangedFile) => surplusLines(before?.text, after?.text));

// Counting lines is linear, where a shortest edit script is quadratic on a rewritten file.
function surplusLines(text: string | undefined, otherText: string | undefined): Line[] {
  if (!text) return [];
  const [lines, others] = [text.split('\n'), otherText?.split('\n') ?? []];
  let [start, end, otherEnd] = [0, lines.length, others.length];
  while (start < end && start < otherEnd && lines[start] === others[start]) start++;
  while (start < end && start < otherEnd && lines[end - 1] === others[otherEnd - 1])
    [end, otherEnd] = [end - 1, otherEnd - 1];

  const unmatched = tally(others.slice(start, otherEnd));
  const surplus: Line[] = [];
  lines.slice(start, end).forEach((line, offset) => {
    const count = unmatched.get(line);
    if (count) unmatched.set(line, count - 1);
    else surplus.push({ number: start + offset + 1, text: line });
  });
  return surplus;
}
