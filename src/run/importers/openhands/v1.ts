import { withoutNulls } from '../../../json.ts';
import { asEntry, asInteger, asText, type Entry, textOf } from '../fields.ts';
import type { Importer } from '../importer.ts';
import { type ImportedStep, settle } from '../outcome.ts';
import type { Recording } from '../recording.ts';
import { Terminal } from './terminal.ts';

const KINDS = new Set<unknown>(['SystemPromptEvent', 'MessageEvent', 'ActionEvent', 'ObservationEvent']);

/** The OpenHands SDK and CLI: a file for each event, or the same events one after another. They carry no usage. */
export const openHandsV1: Importer = {
  format: 'openhands-v1',
  title: 'OpenHands',
  agent: 'openhands',
  recognises: ({ kind }) => KINDS.has(kind),
  open(recording) {
    const terminal = new Terminal();
    return {
      read(event) {
        recording.runId ??= asText(event.id);
        recording.saw(event.timestamp);
        if (event.kind === 'MessageEvent') readMessage(event, recording);
        else if (event.kind === 'ActionEvent') readAction(event, recording);
        else readResult(event, recording.answered(event.tool_call_id), terminal);
      },
    };
  },
};

function readMessage({ source, llm_message }: Entry, recording: Recording): void {
  const text = textOf(asEntry(llm_message).content);
  if (source === 'user') recording.prompt(text);
  else if (source === 'agent') recording.reply(text);
}

function readAction(event: Entry, recording: Recording): void {
  const { kind, ...args } = asEntry(event.action);
  const { tool_call_id: id, tool_name: tool, timestamp: at, llm_response_id: response } = event;
  recording.call({ id, tool, args: withoutNulls(args), at, response });
  if (kind === 'FinishAction' || tool === 'finish') recording.reply(args.message);
}

function readResult(event: Entry, step: ImportedStep | undefined, terminal: Terminal): void {
  if (!step) return;
  const observation = asEntry(event.observation);
  const output = textOf(observation.content ?? observation.output ?? event.error ?? event.rejection_reason);
  const exitCode = asInteger(observation.exit_code ?? asEntry(observation.metadata).exit_code);
  if (event.kind === 'UserRejectObservation') settle(step, { status: 'denied', output });
  else if (event.kind === 'AgentErrorEvent' || (observation.is_error && !exitCode))
    settle(step, { status: 'error', output });
  else if (exitCode === undefined) settle(step, { status: 'ok', output });
  else terminal.settle(step, exitCode, output);
}
