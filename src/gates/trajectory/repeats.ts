import type { Activity } from '../../run/activity.ts';
import { isSameCall, isSameResult } from './sameness.ts';
import { ranInParallel, type Strand } from './strands.ts';

/** A stretch in which a cycle of calls comes round again and again with the same results. */
export interface Repeat {
  strand: Strand;
  /** The first round. */
  cycle: Activity[];
  rounds: number;
  last: Activity;
  /** The run stops inside it. */
  endsRun: boolean;
  /** The next call was the cycle's own, and got a new result. */
  resolved: boolean;
}

const LONGEST_CYCLE = 8;
const ROUNDS = 4;
/** Where the run stops in it, fewer rounds show that the agent was stuck. One call made twice is still a retry. */
const roundsAtEnd = (length: number) => (length === 1 ? 3 : 2);

export function repeatsIn(strand: Strand): Repeat[] {
  const calls = withoutParallelCopies(strand.calls);
  const claimed = new Uint8Array(calls.length);
  const repeats: Repeat[] = [];
  // Shortest first, so that A A A A is not reported again as two rounds of A A.
  for (let length = 1; length <= LONGEST_CYCLE; length++) {
    for (const [start, end] of periodicStretches(calls, length, strand)) {
      const rounds = Math.floor((end - start) / length);
      const endsRun = strand.endsRun && end === calls.length;
      const [last, next, due] = [calls[end - 1], calls[end], calls[end - length]];
      if (!last || rounds < (endsRun ? roundsAtEnd(length) : ROUNDS)) continue;
      if (!claimed.subarray(start, end).includes(0)) continue;
      claimed.fill(1, start, end);
      const resolved = next !== undefined && due !== undefined && isSameCall(next.step, due.step);
      repeats.push({ strand, cycle: calls.slice(start, start + length), rounds, last, endsRun, resolved });
    }
  }
  return repeats.sort((a, b) => a.last.step.number - b.last.step.number);
}

function withoutParallelCopies(calls: readonly Activity[]): Activity[] {
  return calls.filter((call, at) => {
    const recent = calls.slice(Math.max(0, at - LONGEST_CYCLE), at);
    return !recent.some((other) => ranInParallel(call, other) && isSameCall(call.step, other.step));
  });
}

/** Each longest stretch `[start, end)` in which every call repeats the one `length` before it. */
function* periodicStretches(calls: readonly Activity[], length: number, strand: Strand): Generator<[number, number]> {
  let start = 0;
  for (let at = length; at <= calls.length; at++) {
    const [call, earlier] = [calls[at], calls[at - length]];
    if (call && earlier && repeats(call, earlier, strand)) continue;
    if (at - start > length) yield [start, at];
    start = at - length + 1;
  }
}

function repeats(call: Activity, earlier: Activity, { run }: Strand): boolean {
  // Some transcripts name the edited file and not the edit, so two different edits look alike.
  const isOpaqueEdit = run.transcript_format && call.kind === 'edit' && call.writes.length && !call.edits.length;
  return !isOpaqueEdit && isSameCall(call.step, earlier.step) && isSameResult(call.step, earlier.step);
}

/** "Steps 4 to 9 call `a` and `b`", for a message. */
export function describeRepeat({ cycle, last }: Repeat): string {
  const tools = [...new Set(cycle.map(({ step }) => `\`${step.tool}\``))].join(', ');
  const calls = cycle.length === 1 ? `the same ${tools} call` : `the same ${cycle.length} calls (${tools})`;
  return `Steps ${cycle[0]?.step.number} to ${last.step.number} make ${calls}`;
}
