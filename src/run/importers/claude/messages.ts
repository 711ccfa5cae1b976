import { asArguments, asEntries, asEntry, asText, type Entry, textOf } from '../fields.ts';
import { type Spend, usageOf } from '../ledger.ts';
import type { RunUsage } from '../../run.ts';
import type { Recording } from '../recording.ts';
import { ClaudePrompts } from './prompts.ts';
import { ClaudeResults } from './results.ts';

/** The model of a message that Claude Code wrote itself, such as an API error. */
const SYNTHETIC = '<synthetic>';

export function claudeUsage(value: unknown): RunUsage {
  const usage = asEntry(value);
  return usageOf({
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
  });
}

/** Reads the user and assistant messages that a session file and a stream have in common. */
export class ClaudeMessages {
  readonly results: ClaudeResults;
  readonly #recording: Recording;
  readonly #prompts: ClaudePrompts;

  constructor(recording: Recording) {
    this.#recording = recording;
    this.#prompts = new ClaudePrompts(recording);
    this.results = new ClaudeResults(recording);
  }

  /** Returns what the message's response has used so far. */
  assistant(entry: Entry, agent: string | undefined): Spend | undefined {
    const recording = this.#recording;
    const message = asEntry(entry.message);
    if (message.model === SYNTHETIC) return undefined;
    const model = asText(message.model);
    if (!agent) {
      this.#prompts.answered();
      recording.model = model ?? recording.model;
      recording.reply(textOf(message.content));
    }
    for (const { type, id, name, input } of asEntries(message.content)) {
      if (type !== 'tool_use') continue;
      const { timestamp: at, cwd } = entry;
      recording.call({ id, tool: name, args: asArguments(input), at, agent, response: message.id ?? entry, cwd });
    }
    return recording.ledger.add({ usage: claudeUsage(message.usage), model, agent }, message.id);
  }

  user(entry: Entry, agent: string | undefined): void {
    const { content } = asEntry(entry.message);
    const results = asEntries(content).filter(({ type }) => type === 'tool_result');
    for (const result of results) this.results.read(result, asEntry(entry.toolUseResult ?? entry.tool_use_result));
    if (results.length || entry.isCompactSummary || this.results.readNotification(textOf(content)) || agent) return;
    if (entry.isMeta || entry.isSynthetic) this.#prompts.injected(content);
    else this.#prompts.typed(content);
  }
}
