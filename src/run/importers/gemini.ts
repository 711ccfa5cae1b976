import { dirname, join } from 'node:path';
import { filesIn, isPlainName } from './beside.ts';
import { asArguments, asCount, asEntries, asEntry, asText, type Entry, numberIn, sumOf, textOf } from './fields.ts';
import type { Importer, Reader } from './importer.ts';
import { usageWithCacheInInput } from './ledger.ts';
import { exited, type Outcome, settle } from './outcome.ts';
import type { Recording } from './recording.ts';

/** The lines that follow a command's output. */
const TRAILER = /^(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): |^<\/untrusted_context>$/;
const UNFINISHED = /^(?:<untrusted_context>\n)?Command (?:was cancelled|moved to background|is running in background)/;
const TIMED_OUT = /^(?:<untrusted_context>\n)?Command was automatically cancelled/;
const REFUSED = /User denied|denied by policy|Tool execution blocked/;

/** The session file that Gemini CLI keeps under ~/.gemini/tmp: one object, or a header and then a line for each update. */
export const gemini: Importer = {
  format: 'gemini',
  title: 'Gemini CLI',
  agent: 'gemini-cli',
  recognises: (entry) =>
    ('sessionId' in entry && 'projectHash' in entry) ||
    entry.type === 'gemini' ||
    (entry.type === 'user' && 'id' in entry && 'content' in entry),
  open: (recording) => new GeminiReader(recording),
};

class GeminiReader implements Reader {
  readonly #recording: Recording;
  /** The last copy of each. A rewind removes none: their commands still ran. */
  readonly #messages = new Map<unknown, { message: Entry; agent?: string }>();
  #agent?: string;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  read(entry: Entry): void {
    const session = asText(entry.sessionId);
    if (session) {
      this.#recording.runId ??= session;
      this.#agent = entry.kind === 'subagent' && session !== this.#recording.runId ? session : undefined;
    }
    for (const message of entry.type ? [entry] : asEntries(entry.messages ?? asEntry(entry.$set).messages)) {
      this.#messages.set(message.id ?? message, { message, agent: this.#agent });
    }
  }

  async subagentFiles(path: string): Promise<string[]> {
    const { runId } = this.#recording;
    return isPlainName(runId) ? filesIn(join(dirname(path), runId), (name) => /\.jsonl?$/.test(name)) : [];
  }

  finish(): void {
    for (const { message, agent } of this.#messages.values()) {
      this.#recording.saw(message.timestamp);
      const text = textOf(message.content);
      if (message.type === 'gemini') this.#readResponse(message, agent);
      else if (message.type === 'user' && !agent && text && !text.startsWith('<session_context>'))
        this.#recording.prompt(text);
    }
  }

  #readResponse(message: Entry, agent: string | undefined): void {
    const recording = this.#recording;
    const model = asText(message.model);
    if (!agent) {
      recording.model = model ?? recording.model;
      recording.reply(textOf([message.content].flat().filter((part) => !asEntry(part).thought)));
    }
    const { input, output, thoughts, cached } = asEntry(message.tokens);
    const usage = usageWithCacheInInput({ input, output: sumOf([output, thoughts].map(asCount)), cacheRead: cached });
    recording.ledger.add({ usage, model, agent });
    for (const call of asEntries(message.toolCalls)) {
      const at = call.timestamp ?? message.timestamp;
      settle(
        recording.call({ tool: call.name, args: asArguments(call.args), at, agent, response: message }),
        outcomeOf(call),
      );
    }
  }
}

function outcomeOf({ name, status, result }: Entry): Outcome {
  const responses = asEntries(result).map(({ functionResponse }) => asEntry(asEntry(functionResponse).response));
  const output = textOf(responses.map((response) => response.error ?? response.output)) || textOf(result);
  if (status === 'success') return name === 'run_shell_command' ? commandOutcome(output) : { status: 'ok', output };
  if (REFUSED.test(output)) return { status: 'denied', output };
  return { status: status === 'error' ? 'error' : 'unknown', output };
}

/** A command that fails is still a `success`. Later versions leave the exit code out when it is 0. */
function commandOutcome(text: string): Outcome {
  const lines = text.split('\n');
  const end = lines.findLastIndex((line) => !TRAILER.test(line)) + 1;
  const trailer = lines.slice(end);
  const errors = trailer.filter((line) => /^Error: (?!\(none\))/.test(line));
  const printed = lines.slice(0, end).concat(errors).join('\n');
  const label = /^Output: (?:\(empty\)$)?/m.exec(printed);
  const output = label ? printed.slice(label.index + label[0].length) : printed;
  if (TIMED_OUT.test(text)) return { status: 'timeout', output };
  if (UNFINISHED.test(text)) return { status: 'unknown', output };
  const ending = trailer.reverse().join('\n');
  if (/^Signal: (?!0$|\(none\))/m.test(ending)) return { status: 'error', output };
  return exited(numberIn(ending, /^Exit Code: (-?\d+)/m) ?? 0, output);
}
