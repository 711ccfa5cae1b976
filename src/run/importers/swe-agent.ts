import { asEmbedded, asEntries, asEntry, asText, type Entry, textOf } from './fields.ts';
import type { Importer } from './importer.ts';
import { usageOf } from './ledger.ts';
import { settle } from './outcome.ts';
import type { Recording } from './recording.ts';

const TIMED_OUT = /^(?:EXECUTION TIMED OUT|The command '[^\n]*' was cancelled because it took more than)/;

/** A .traj file. It records no exit codes, and its token figures are SWE-agent's own estimates. */
export const sweAgent: Importer = {
  format: 'swe-agent',
  title: 'SWE-agent',
  agent: 'swe-agent',
  recognises: (entry) => Array.isArray(entry.trajectory) && ('history' in entry || 'info' in entry),
  open: (recording) => ({ read: (run) => readRun(run, recording) }),
};

function readRun(run: Entry, recording: Recording): void {
  const config = asEmbedded(run.replay_config);
  recording.runId ??= asText(asEntry(config.problem_statement).id) ?? asText(run.environment);
  recording.model = asText(asEntry(asEntry(config.agent).model).name);
  recording.prompt(textOf(asEntries(run.history).find(({ role, is_demo }) => role === 'user' && !is_demo)?.content));

  // A step's state is the one that it left behind.
  let state = asEmbedded(asEntries(run.trajectory)[0]?.state);
  recording.cwd ??= asText(state.working_dir);
  for (const entry of asEntries(run.trajectory)) {
    recording.reply(entry.thought);
    const command = asText(entry.action)?.trim();
    if (command) {
      const output = textOf(entry.observation);
      const step = recording.call({ ...callOf(command, state), response: entry, cwd: state.working_dir });
      settle(step, { status: TIMED_OUT.test(output) ? 'timeout' : 'unknown', output });
    }
    state = asEmbedded(entry.state);
  }

  const { tokens_sent, tokens_received, instance_cost } = asEntry(asEntry(run.info).model_stats);
  recording.ledger.add({ usage: usageOf({ input: tokens_sent, output: tokens_received }), model: recording.model });
  recording.charge(instance_cost);
}

/** Every action is a command line, but `edit` and `insert` are followed by a file's text, which no shell runs. */
function callOf(command: string, { open_file }: Entry): { tool: string; args: Entry } {
  const tool = /^(edit|insert)\s/.exec(command)?.[1];
  return tool
    ? { tool, args: { path: open_file, content: command.slice(tool.length + 1) } }
    : { tool: 'bash', args: { command } };
}
