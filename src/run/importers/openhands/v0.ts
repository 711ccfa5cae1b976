import { withoutNulls } from '../../../json.ts';
import { asAmount, asEntries, asEntry, asInteger, asText, type Entry, textOf } from '../fields.ts';
import type { Importer, Reader } from '../importer.ts';
import { completionUsage } from '../ledger.ts';
import { type ImportedStep, settle } from '../outcome.ts';
import type { Recording } from '../recording.ts';
import { Terminal } from './terminal.ts';

const NOT_CALLS = new Set<unknown>(['message', 'system', 'recall', 'condensation', 'change_agent_state', 'null']);

/** The first generation of OpenHands: a list of events, or an evaluation's output with a run on each line. */
export const openHandsV0: Importer = {
  format: 'openhands',
  title: 'OpenHands',
  agent: 'openhands',
  recognises: (entry) => isEvent(entry) || eventsOf(entry).some(isEvent),
  open: (recording) => new EventReader(recording),
};

const isEvent = (entry: Entry) =>
  'source' in entry && (typeof entry.action === 'string' || typeof entry.observation === 'string');

/** The oldest evaluations list each action and its observation as a pair. */
const eventsOf = ({ history }: Entry) => (Array.isArray(history) ? asEntries(history.flat()) : []);

class EventReader implements Reader {
  readonly #recording: Recording;
  readonly #terminal = new Terminal();
  readonly #steps = new Map<unknown, ImportedStep>();
  /** The running total of the run being read. */
  #cost?: number;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  read(entry: Entry): void {
    if (!('history' in entry)) return this.#readEvent(entry);
    this.#recording.runId ??= asText(entry.instance_id);
    this.#recording.model ??= asText(asEntry(asEntry(entry.metadata).llm_config).model);
    for (const event of eventsOf(entry)) this.#readEvent(event);
    this.#cost = asAmount(asEntry(entry.metrics).accumulated_cost) ?? this.#cost;
    this.finish();
  }

  finish(): void {
    this.#recording.charge(this.#cost);
    this.#cost = undefined;
    this.#steps.clear();
  }

  #readEvent(event: Entry): void {
    const recording = this.#recording;
    const response = asEntry(asEntry(event.tool_call_metadata).model_response);
    recording.saw(event.timestamp);
    recording.model = asText(response.model) ?? recording.model;
    if (response.usage)
      recording.ledger.add({ usage: completionUsage(response.usage), model: recording.model }, response.id);
    this.#cost = asAmount(asEntry(event.llm_metrics).accumulated_cost) ?? this.#cost;

    const { thought, ...args } = asEntry(event.args);
    if (event.observation) return this.#readObservation(event);
    if (event.action === 'message') {
      const text = textOf(args.content ?? event.message);
      return event.source === 'user' ? recording.prompt(text) : recording.reply(text);
    }
    if (event.source !== 'agent' || !event.action || NOT_CALLS.has(event.action)) return;

    // Of every other action, the thought is only a remark, and would make equal calls differ.
    const ownArgs = withoutNulls(event.action === 'think' ? { thought } : args);
    const step = recording.call({
      tool: event.action,
      args: ownArgs,
      at: event.timestamp,
      response: response.id ?? event,
    });
    this.#steps.set(event.id, step);
    if (event.action === 'finish') {
      step.status = 'ok';
      recording.reply(asText(args.final_thought) ?? asText(thought) ?? event.message);
    }
  }

  #readObservation({ observation, cause, content, extras }: Entry): void {
    const step = this.#steps.get(cause);
    if (!step || observation === 'null' || observation === 'agent_state_changed') return;
    const output = textOf(content);
    const { metadata, exit_code } = asEntry(extras);
    this.#recording.cwd ??= asText(asEntry(metadata).working_dir);
    if (observation === 'run') this.#terminal.settle(step, asInteger(asEntry(metadata).exit_code ?? exit_code), output);
    else if (observation === 'user_rejected') settle(step, { status: 'denied', output });
    else settle(step, { status: observation === 'error' || output.startsWith('ERROR:') ? 'error' : 'ok', output });
  }
}
