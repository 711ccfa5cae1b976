import { asEmbedded, asEntry, asInteger, asText, numberIn } from '../fields.ts';
import { exited, type Outcome } from '../outcome.ts';

/** The lines that Codex puts before a command's output. They differ on every call. */
const HEADER = /^(?:Chunk ID|Wall time|Exit code|Script )[^\n]*\n(?:[^\n]*\n){0,6}?Output:\n?\n?/;
const TIMEOUT_EXIT_CODE = 124;

const REFUSED = /^(?:[\w ]{1,30} )?rejected\b|^[^\n]{0,80}(?:Rejected\(|Sandbox\(Denied|blocked by PreToolUse hook)/;
const FAILED =
  /^(?:\w+ (?:verification )?failed|execution error|failed (?:to|in sandbox)|unsupported call|err(?:or)?:)/;

export interface CodexOutput {
  outcome: Outcome;
  /** The session or script cell that is still running, as in `session ID 7`. */
  running?: string;
}

/** A command's result, in any of the shapes that carry its exit code. */
export function commandOutput(text: string): CodexOutput | undefined {
  const header = HEADER.exec(text)?.[0];
  if (header) {
    const output = text.slice(header.length);
    if (header.startsWith('Script failed')) return { outcome: { status: 'error', output } };
    // A script that completes says nothing of how the commands in it ended.
    const outcome = ended(numberIn(header, /^(?:Exit code:|Process exited with code) (-?\d+)/m), output);
    return { outcome, running: /running with ((?:session|cell) ID \S+)/.exec(header)?.[1] };
  }
  const { output, metadata } = text.startsWith('{"output"') ? asEmbedded(text) : asEntry(undefined);
  const exitCode = asInteger(asEntry(metadata).exit_code);
  return exitCode === undefined ? undefined : { outcome: ended(exitCode, asText(output) ?? '') };
}

/** Any other result. Codex has no flag for failure, only its wording. */
export function toolOutcome(output: string): Outcome {
  if (output.startsWith('aborted')) return { status: 'unknown', output };
  return { status: REFUSED.test(output) ? 'denied' : FAILED.test(output) ? 'error' : 'ok', output };
}

function ended(exitCode: number | undefined, output: string): Outcome {
  const timedOut = exitCode === TIMEOUT_EXIT_CODE && output.startsWith('command timed out');
  return { ...exited(exitCode, output), ...(timedOut && { status: 'timeout' }) };
}
