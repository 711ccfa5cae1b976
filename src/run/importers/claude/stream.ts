import { asEntry, asText, type Entry } from '../fields.ts';
import type { Importer, Reader } from '../importer.ts';
import { type Spend, usageOf } from '../ledger.ts';
import type { Recording } from '../recording.ts';
import { ClaudeMessages, claudeUsage } from './messages.ts';

const TYPES = new Set<unknown>(['system', 'assistant', 'user', 'result']);

/** What `claude -p --output-format stream-json` prints, and claude-code-action saves as an array. */
export const claudeStream: Importer = {
  format: 'claude-stream',
  title: 'Claude Code',
  agent: 'claude-code',
  recognises: (entry) => TYPES.has(entry.type) && 'session_id' in entry && !('sessionId' in entry),
  open: (recording) => new StreamReader(recording),
};

interface Session {
  spends: Spend[];
  /** The last one. Its figures are running totals. */
  result?: Entry;
}

class StreamReader implements Reader {
  readonly #recording: Recording;
  readonly #messages: ClaudeMessages;
  readonly #sessions = new Map<unknown, Session>();

  constructor(recording: Recording) {
    this.#recording = recording;
    this.#messages = new ClaudeMessages(recording);
  }

  read(entry: Entry): void {
    const recording = this.#recording;
    const session = this.#sessions.get(entry.session_id) ?? { spends: [] };
    this.#sessions.set(entry.session_id, session);
    recording.runId ??= asText(entry.session_id);
    recording.saw(entry.timestamp);
    const agent = asText(entry.parent_tool_use_id);

    if (entry.type === 'assistant') {
      const spend = this.#messages.assistant(entry, agent);
      if (spend) session.spends.push(spend);
    } else if (entry.type === 'user') {
      this.#messages.user(entry, agent);
    } else if (entry.type === 'result') {
      session.result = entry;
      if (!entry.is_error) recording.reply(entry.result);
    } else if (entry.subtype === 'init') {
      recording.prompt();
      recording.cwd ??= asText(entry.cwd);
      recording.model ??= asText(entry.model);
    } else if (entry.subtype === 'task_notification') {
      this.#messages.results.ended(asText(entry.task_id), asText(entry.summary));
    }
  }

  /** A message's own output count is a placeholder, so a session's result replaces its messages' figures. */
  finish(): void {
    const sessions = [...this.#sessions.values()];
    const allPriced = sessions.every(({ spends, result }) => result ?? !spends.length);
    for (const { spends, result } of sessions) {
      if (!result) continue;
      for (const spend of spends) spend.isShare = true;
      for (const spend of totalsOf(result)) this.#recording.ledger.add(spend);
      if (allPriced) this.#recording.charge(result.total_cost_usd);
    }
  }
}

/** `modelUsage` covers subagents and helper models, which `usage` leaves out. */
function totalsOf(result: Entry): Spend[] {
  const byModel = Object.entries(asEntry(result.modelUsage)).map(([model, value]) => {
    const { inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens } = asEntry(value);
    const usage = usageOf({
      input: inputTokens,
      output: outputTokens,
      cacheRead: cacheReadInputTokens,
      cacheWrite: cacheCreationInputTokens,
    });
    return { model, usage };
  });
  return byModel.length ? byModel : [{ usage: claudeUsage(result.usage) }];
}
