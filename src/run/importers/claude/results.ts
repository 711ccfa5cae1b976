import { asText, type Entry, numberIn, tagged, textOf } from '../fields.ts';
import { Background, exited, type ImportedStep, type Outcome, settle } from '../outcome.ts';
import { DENIAL_OPENING } from '../own-words.ts';
import type { Recording } from '../recording.ts';

const SHELLS = new Set(['Bash', 'PowerShell']);
const POLLS = new Set(['BashOutput', 'TaskOutput']);

/** Enough of a result to hold Claude Code's own words on it. */
const OPENING_LENGTH = 400;
const EXIT_LINE = /^(?:Error: )?Exit code (-?\d+)(?:\n|$)/;
const STARTED = /^Command (?:running in background|was manually backgrounded by user) with ID: ([\w-]+)/;
const CANCELLED = /^(?:<tool_use_error>)?(?:Sibling tool call errored|Cancelled: parallel tool|\[Request interrupted)/;
const TIMED_OUT = /^(?:Exit code \d+\n)?Command timed out/;
const REFUSED = new RegExp(
  [
    "^The user doesn't want to",
    '^Claude requested permissions',
    '^Permission (?:to use|for this) .* (?:denied|rejected)',
    '^(?:This|The following) .*requires? approval',
    '^.* was blocked\\. For security',
    '^(?:<tool_use_error>)?Blocked: ',
    `^${DENIAL_OPENING}`,
    '^(?:PreToolUse:\\S+ hook|Hook PreToolUse)',
  ].join('|'),
);

/** Gives each call its result. */
export class ClaudeResults {
  readonly #recording: Recording;
  readonly #background = new Background();
  /** The file that a background command writes to, which the agent reads for its output. */
  readonly #taskOfFile = new Map<unknown, string>();

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  /** `details` is the structured copy of the result that some entries carry. */
  read(result: Entry, details: Entry): void {
    const step = this.#recording.answered(result.tool_use_id);
    if (!step) return;
    const output = textOf(result.content);
    if (result.is_error) return settle(step, failure(output));

    settle(step, { status: 'ok', output });
    const subagent = asText(details.agentId);
    if (subagent) this.#recording.subagents.add(subagent);
    const watched = this.#taskOfFile.get(step.args.file_path);
    if (SHELLS.has(step.tool)) this.#readCommand(step, output, details);
    else if (POLLS.has(step.tool)) this.#readPoll(step, output);
    else if (watched) this.#background.report(watched, exited(undefined, withoutLineNumbers(output)));
  }

  /** Whether `text` was the notice that a background task has ended. */
  readNotification(text: string): boolean {
    if (!text.trimStart().startsWith('<task-notification')) return false;
    this.ended(tagged(text, 'task-id'), tagged(text, 'summary'));
    return true;
  }

  ended(task: string | undefined, summary = ''): void {
    this.#background.report(task, exited(numberIn(summary, /exit code (-?\d+)\)?$/), undefined));
  }

  #readCommand(step: ImportedStep, output: string, details: Entry): void {
    const task = asText(details.backgroundTaskId) ?? STARTED.exec(output)?.[1];
    if (task) {
      step.output = '';
      this.#background.start(task, step);
      const file = /written to: (.*?\.output)/.exec(output.slice(0, OPENING_LENGTH))?.[1];
      if (file) this.#taskOfFile.set(file, task);
    } else if (details.interrupted) step.status = 'unknown';
    // An interpretation marks an exit code that is not 0 and yet no failure, as when grep finds nothing.
    else if (!details.returnCodeInterpretation) step.exit_code = 0;
    // Long output is replaced by a preview of its start. A runner's summary is at its end.
    if (output.startsWith('<persisted-output>')) step.output = textOf([details.stdout, details.stderr]) || output;
  }

  #readPoll(step: ImportedStep, output: string): void {
    const { task_id, bash_id, shell_id } = step.args;
    const exitCode = numberIn(output.slice(0, OPENING_LENGTH), /<exit_code>(-?\d+)</);
    const printed = textOf(['output', 'stdout', 'stderr'].map((tag) => tagged(output, tag)));
    this.#background.report(asText(task_id ?? bash_id ?? shell_id), exited(exitCode, printed));
    // Otherwise no two polls would be alike.
    step.output = output.replace(/\s?\s?<timestamp>[^<]*<\/timestamp>$/, '');
  }
}

function failure(output: string): Outcome {
  const opening = output.slice(0, OPENING_LENGTH);
  const exitCode = numberIn(opening, EXIT_LINE);
  if (TIMED_OUT.test(opening)) return { status: 'timeout', output };
  if (exitCode !== undefined) return { status: 'error', exit_code: exitCode, output: output.replace(EXIT_LINE, '') };
  if (CANCELLED.test(opening)) return { status: 'unknown', output };
  return { status: REFUSED.test(opening) ? 'denied' : 'error', output };
}

const withoutLineNumbers = (text: string): string => text.replace(/^ {0,8}\d+[→\t]/gm, '');
