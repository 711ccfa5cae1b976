import type { StepStatus } from '../../run.ts';
import { asArguments, asEntry, asInteger, asText, type Entry, textOf } from '../fields.ts';
import type { Importer } from '../importer.ts';
import { exited, type ImportedStep, type Outcome, settle } from '../outcome.ts';
import { codexUsage } from './usage.ts';

const EVENT = /^(?:thread\.started|turn\.(?:started|completed|failed)|item\.(?:started|updated|completed))$/;
const STATUSES = new Map<unknown, StepStatus>([
  ['completed', 'ok'],
  ['failed', 'error'],
  ['declined', 'denied'],
]);

/** What `codex exec --json` prints. It holds no prompt, model or folder. */
export const codexExec: Importer = {
  format: 'codex-exec',
  title: 'Codex',
  agent: 'codex',
  recognises: ({ type }) => EVENT.test(asText(type) ?? ''),
  open(recording) {
    // An item is sent again each time that it changes. Its id is unique only until a thread next starts.
    const steps = new Map<unknown, ImportedStep>();
    let thread: unknown = {};
    return {
      read(event) {
        const item = asEntry(event.item);
        const call = callOf(item);
        if (call) {
          const step = steps.get(item.id) ?? recording.call(call);
          steps.set(item.id, step);
          step.args = call.args;
          if (event.type === 'item.completed') settle(step, outcomeOf(item));
        } else if (item.type === 'agent_message') {
          recording.reply(item.text);
        } else if (event.type === 'thread.started') {
          steps.clear();
          thread = event.thread_id;
          recording.runId ??= asText(event.thread_id);
        } else if (event.type === 'turn.started') {
          recording.prompt();
        } else if (event.type === 'turn.completed') {
          // The figures are the thread's running totals.
          recording.ledger.add({ usage: codexUsage(event.usage) }, thread);
        }
      },
    };
  },
};

function callOf(item: Entry): { tool: unknown; args: Entry } | undefined {
  switch (item.type) {
    case 'command_execution':
      return { tool: item.type, args: { command: item.command } };
    case 'file_change':
      return { tool: item.type, args: { changes: item.changes } };
    case 'web_search':
      return { tool: item.type, args: { query: item.query } };
    case 'mcp_tool_call':
      return { tool: `mcp__${asText(item.server)}__${asText(item.tool)}`, args: asArguments(item.arguments) };
    case 'collab_tool_call':
      return { tool: item.tool ?? item.type, args: { prompt: item.prompt, agents: item.receiver_thread_ids } };
    default:
      return undefined;
  }
}

function outcomeOf(item: Entry): Outcome {
  const output = textOf(item.aggregated_output ?? asEntry(item.result).content ?? asEntry(item.error).message);
  const status = STATUSES.get(item.status ?? 'completed') ?? 'unknown';
  const exitCode = asInteger(item.exit_code);
  return exitCode === undefined || status === 'denied' ? { status, output } : exited(exitCode, output);
}
