import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../../json.ts';
import { asArguments, asEntry, asInteger, asText, type Entry, textOf } from '../fields.ts';
import type { Importer, Reader } from '../importer.ts';
import { Background, settle } from '../outcome.ts';
import type { Recording } from '../recording.ts';
import { commandOutput, toolOutcome } from './output.ts';
import { codexUsage } from './usage.ts';

const ENVELOPES = new Set<unknown>(['session_meta', 'turn_context', 'response_item', 'event_msg']);
const NAMED_CALLS = new Set<unknown>(['function_call', 'custom_tool_call']);
/** The tool that each kind of call with no name stands for. */
const BUILT_IN_CALLS = new Map<unknown, string>([
  ['local_shell_call', 'local_shell'],
  ['web_search_call', 'web_search'],
  ['tool_search_call', 'tool_search'],
  ['image_generation_call', 'image_generation'],
]);
const POLLS = new Set(['write_stdin', 'wait']);
const INJECTED = /^\s*(?:<[a-z_]+>|# AGENTS\.md)/;

/** The rollout file that Codex keeps under ~/.codex/sessions. The first versions wrote items with no envelope. */
export const codexRollout: Importer = {
  format: 'codex',
  title: 'Codex',
  agent: 'codex',
  recognises: (entry) =>
    (ENVELOPES.has(entry.type) && isRecord(entry.payload)) ||
    isBareHeader(entry) ||
    entry.record_type === 'state' ||
    (NAMED_CALLS.has(entry.type) && 'call_id' in entry),
  open: (recording) => new RolloutReader(recording),
};

const isBareHeader = (entry: Entry) => !entry.type && 'id' in entry && 'timestamp' in entry && 'instructions' in entry;

class RolloutReader implements Reader {
  readonly #recording: Recording;
  readonly #background = new Background();
  #cwd?: string;
  #lastTotal: unknown;
  /** Responses are not marked: the calls that come before any of their results are taken as one. */
  #response = 0;
  #hasPromptEvents = false;
  /** A user's message, which is the prompt only in a file that has no events to say so. */
  #unconfirmedPrompt?: string;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  read(entry: Entry): void {
    const recording = this.#recording;
    const payload = asEntry(entry.payload ?? entry);
    recording.saw(entry.timestamp);
    if (entry.type === 'event_msg') this.#readEvent(payload);
    else if (entry.type === 'response_item' || (entry.type && !entry.payload)) this.#readItem(payload, entry.timestamp);
    else if (entry.type === 'session_meta' || entry.type === 'turn_context' || isBareHeader(entry)) {
      recording.runId ??= asText(payload.id);
      recording.model = asText(payload.model) ?? recording.model;
      this.#cwd = asText(payload.cwd) ?? this.#cwd;
      recording.cwd ??= this.#cwd;
    }
  }

  finish(): void {
    this.#confirmPrompt();
  }

  #readEvent(event: Entry): void {
    const item = event.type === 'item_completed' ? asEntry(event.item) : event;
    if (item.type === 'user_message' || item.type === 'UserMessage') {
      this.#hasPromptEvents = true;
      this.#recording.prompt(textOf(item.message ?? item.content));
      this.#response++;
    } else if (item.type === 'task_complete') {
      this.#recording.reply(item.last_agent_message);
    } else if (item.type === 'token_count' && isRecord(item.info)) {
      this.#readTokens(item.info);
    } else if (
      (item.type === 'patch_apply_end' && item.success) ||
      (item.type === 'FileChange' && item.status === 'completed')
    ) {
      // A script's patches show nowhere else.
      for (const [path, change] of Object.entries(asEntry(item.changes))) {
        this.#recording.writes.add(path).add(asText(asEntry(change).move_path) ?? path);
      }
    }
  }

  /** Counts are sent again unchanged, and their running total can start afresh. */
  #readTokens({ total_token_usage, last_token_usage }: Entry): void {
    if (isDeepStrictEqual(total_token_usage, this.#lastTotal)) return;
    this.#lastTotal = total_token_usage;
    this.#recording.ledger.add({ usage: codexUsage(last_token_usage), model: this.#recording.model });
  }

  #readItem(item: Entry, at: unknown): void {
    if (item.type === 'message' && item.role === 'user') {
      const text = textOf(item.content);
      if (!INJECTED.test(text)) this.#unconfirmedPrompt = text;
    } else if (item.type === 'message' && item.role === 'assistant') {
      this.#confirmPrompt();
      this.#recording.reply(textOf(item.content));
    } else if (NAMED_CALLS.has(item.type) || BUILT_IN_CALLS.has(item.type)) {
      this.#confirmPrompt();
      this.#readCall(item, at);
    } else if (asText(item.type)?.endsWith('_output')) {
      this.#readResult(item);
    }
  }

  #confirmPrompt(): void {
    if (this.#unconfirmedPrompt && !this.#hasPromptEvents) this.#recording.prompt(this.#unconfirmedPrompt);
    this.#unconfirmedPrompt = undefined;
  }

  #readCall(item: Entry, at: unknown): void {
    const step = this.#recording.call({
      id: item.call_id ?? undefined,
      tool: BUILT_IN_CALLS.get(item.type) ?? item.name,
      args: item.type === 'custom_tool_call' ? { input: item.input } : asArguments(item.arguments ?? item.action),
      at,
      response: this.#response,
      cwd: this.#cwd,
    });
    // The provider runs these itself, and no result is recorded.
    if (!item.call_id && item.status === 'completed') step.status = 'ok';
    if (!item.call_id) this.#response++;
  }

  #readResult({ call_id, output }: Entry): void {
    this.#response++;
    const step = this.#recording.answered(call_id);
    if (!step) return;
    const text = textOf(asEntry(output).content ?? output);
    const command = commandOutput(text);
    const { session_id, cell_id } = step.args;
    if (command && POLLS.has(step.tool)) {
      settle(step, { status: 'ok', output: command.outcome.output });
      this.#background.report(
        cell_id ? `cell ID ${asText(cell_id)}` : `session ID ${asInteger(session_id)}`,
        command.outcome,
      );
    } else {
      settle(step, command?.outcome ?? toolOutcome(text));
      if (command?.running) this.#background.start(command.running, step);
    }
  }
}
