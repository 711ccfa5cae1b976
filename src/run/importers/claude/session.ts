import { dirname, join } from 'node:path';
import { isRecord } from '../../../json.ts';
import { filesIn, isPlainName } from '../beside.ts';
import { asEntry, asText, type Entry } from '../fields.ts';
import type { Importer, Reader } from '../importer.ts';
import type { Recording } from '../recording.ts';
import { ClaudeMessages } from './messages.ts';

/** Subagents that workflows and other subagents start sit in folders of their own. */
const SUBAGENT_FOLDER_DEPTH = 4;

/** The session file that Claude Code keeps under ~/.claude/projects. */
export const claudeSession: Importer = {
  format: 'claude-code',
  title: 'Claude Code',
  agent: 'claude-code',
  recognises: (entry) =>
    (entry.type === 'user' || entry.type === 'assistant') &&
    isRecord(entry.message) &&
    ('sessionId' in entry || !('session_id' in entry)),
  open: (recording) => new SessionReader(recording),
};

class SessionReader implements Reader {
  readonly #recording: Recording;
  readonly #messages: ClaudeMessages;
  readonly #sessions = new Set<string | undefined>();
  /** The agent of each message read so far. A resumed session and a subagent's file repeat some. */
  readonly #agentOfMessage = new Map<unknown, string | undefined>();
  /** Set when the file is a subagent's own, which makes that subagent the main one. */
  #ownAgent?: string;

  constructor(recording: Recording) {
    this.#recording = recording;
    this.#messages = new ClaudeMessages(recording);
  }

  read(entry: Entry): void {
    const attachment = asEntry(entry.attachment);
    if (attachment.type === 'queued_command') {
      return this.#messages.user({ message: { content: attachment.prompt } }, this.#agentOf(entry));
    }
    if (entry.type !== 'user' && entry.type !== 'assistant') return;
    if (!this.#sessions.size && entry.isSidechain) this.#ownAgent = asText(entry.agentId);
    this.#sessions.add(asText(entry.sessionId));

    const recording = this.#recording;
    recording.runId ??= asText(entry.sessionId);
    recording.cwd ??= asText(entry.cwd);
    recording.saw(entry.timestamp);
    const isRepeat = entry.uuid !== undefined && this.#agentOfMessage.has(entry.uuid);
    const agent = this.#agentOf(entry);
    this.#agentOfMessage.set(entry.uuid, agent);
    // A repeat may still hold the call, the result or the final count that its first copy lacked.
    if (entry.type === 'assistant') this.#messages.assistant(entry, agent);
    else this.#messages.user(isRepeat ? { ...entry, isMeta: true } : entry, agent);
  }

  async subagentFiles(path: string): Promise<string[]> {
    if (this.#ownAgent) return [];
    const folder = dirname(path);
    const linked = new Set([...this.#recording.subagents].map((id) => `agent-${id}.jsonl`));
    const nested = [...this.#sessions]
      .filter(isPlainName)
      .map((id) => filesIn(join(folder, id, 'subagents'), (name) => name.endsWith('.jsonl'), SUBAGENT_FOLDER_DEPTH));
    const beside = linked.size ? filesIn(folder, (name) => linked.has(name)) : [];
    return (await Promise.all([beside, ...nested])).flat();
  }

  /** The oldest versions give a subagent no id, so the first message of its chain stands for it. */
  #agentOf({ isSidechain, agentId, parentUuid, uuid }: Entry): string | undefined {
    if (!isSidechain) return undefined;
    const agent = asText(agentId) ?? this.#agentOfMessage.get(parentUuid) ?? asText(uuid) ?? 'subagent';
    return agent === this.#ownAgent ? undefined : agent;
  }
}
