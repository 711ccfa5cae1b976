import { jsonValueAt } from '../json-values.ts';
import { commandOutput } from './codex/output.ts';
import { asArguments, asCount, asEntries, asEntry, asText, type Entry, textOf } from './fields.ts';
import type { Importer } from './importer.ts';
import { usageWithCacheInInput } from './ledger.ts';
import { type ImportedStep, settle } from './outcome.ts';
import type { Recording } from './recording.ts';

/** How much of a command to look for on the screen, where a long one is wrapped. */
const ECHO_LENGTH = 40;

/** Harbor's Agent Trajectory Interchange Format. It has no field for an error or an exit code. */
export const atif: Importer = {
  format: 'atif',
  title: 'ATIF',
  agent: 'atif',
  recognises: ({ schema_version, steps }) =>
    asText(schema_version)?.startsWith('ATIF') === true && Array.isArray(steps),
  open: (recording) => ({ read: (trajectory) => readTrajectory(trajectory, recording) }),
};

function readTrajectory(trajectory: Entry, recording: Recording): void {
  const agent = asEntry(trajectory.agent);
  const entries = asEntries(trajectory.steps).filter(({ is_copied_context }) => !is_copied_context);
  recording.runId ??= asText(trajectory.session_id);
  recording.agentId ??= asText(agent.name);
  recording.model = asText(agent.model_name ?? asEntry(agent.model).name);
  recording.cwd ??= asText(asEntry(agent.extra).cwd);

  // Terminus may put its commands in its message. Each user's message after the first is then the screen.
  const typesCommands = entries.every(({ tool_calls }) => !asEntries(tool_calls).length);
  let typed: ImportedStep[] | undefined;
  for (const entry of entries) {
    const text = textOf(entry.message);
    recording.saw(entry.timestamp);
    if (entry.source === 'user') {
      if (typed) shareScreen(typed, text);
      else recording.prompt(text);
      typed &&= [];
    } else if (entry.source === 'agent') {
      recording.model = asText(entry.model_name) ?? recording.model;
      const steps = typesCommands ? readCommands(entry, text, recording) : readCalls(entry, text, recording);
      if (typesCommands && (typed ?? text.includes('{'))) typed = steps;
      readResults(entry, steps, recording);
    }
  }
  readMetrics(asEntry(trajectory.final_metrics), entries, recording);
}

function readCalls(entry: Entry, text: string, recording: Recording): ImportedStep[] {
  recording.reply(text);
  return asEntries(entry.tool_calls).map(({ function_name: tool, arguments: args }) =>
    recording.call({ tool, args: asArguments(args), at: entry.timestamp, response: entry }),
  );
}

/** The commands of one message are typed in turn, so they share no `response`. */
function readCommands(entry: Entry, text: string, recording: Recording): ImportedStep[] {
  const start = text.indexOf('{');
  const { analysis, commands } = asEntry(jsonValueAt(text, start)?.value);
  recording.reply(commands ? textOf([text.slice(0, start).replace(/```(?:json)?\n?$/, ''), analysis]) : text);
  return asEntries(commands).map(({ keystrokes }) =>
    recording.call({ tool: 'bash_command', args: { keystrokes }, at: entry.timestamp }),
  );
}

function readResults(entry: Entry, steps: ImportedStep[], recording: Recording): void {
  const byId = new Map(asEntries(entry.tool_calls).map(({ tool_call_id }, index) => [tool_call_id, steps[index]]));
  const results = asEntries(asEntry(entry.observation).results);
  for (const [index, { source_call_id, content, subagent_trajectory_ref }] of results.entries()) {
    const output = textOf(content);
    const step = byId.get(source_call_id ?? Symbol()) ?? (results.length === steps.length ? steps[index] : undefined);
    if (step) settle(step, commandOutput(output)?.outcome ?? { status: 'unknown', output });
    else if (index === 0) shareScreen(steps, output);
    else if (steps.length) shareScreen(steps.slice(-1), `${steps.at(-1)?.output ?? ''}\n${output}`);
    for (const { session_id } of asEntries(subagent_trajectory_ref))
      recording.subagents.add(asText(session_id) ?? 'subagent');
  }
}

/** Splits one screen among the commands typed to it, at each one's echo. What cannot be placed stays with the one before. */
function shareScreen(steps: readonly ImportedStep[], screen: string): void {
  const typed = steps.filter(({ args }) => 'keystrokes' in args);
  const sharers = typed.length ? typed : steps.slice(-1);
  let start = 0;
  for (const [index, step] of sharers.entries()) {
    const next = asText(sharers[index + 1]?.args.keystrokes)
      ?.split('\n', 1)[0]
      ?.slice(0, ECHO_LENGTH);
    const end = next ? screen.indexOf(next, screen.indexOf('\n', start) + 1) : -1;
    step.output = screen.slice(start, end < 0 ? undefined : end);
    if (end < 0) return;
    start = end;
  }
}

function readMetrics(totals: Entry, entries: readonly Entry[], recording: Recording): void {
  const hasTotals = asCount(totals.total_completion_tokens) !== undefined;
  const { total_prompt_tokens, total_completion_tokens, total_cached_tokens, total_cost_usd } = totals;
  recording.charge(total_cost_usd);
  if (hasTotals) {
    const usage = usageWithCacheInInput({
      input: total_prompt_tokens,
      output: total_completion_tokens,
      cacheRead: total_cached_tokens,
    });
    recording.ledger.add({ usage });
  }
  for (const { metrics, model_name } of entries) {
    const { prompt_tokens, completion_tokens, cached_tokens, cost_usd } = asEntry(metrics);
    const usage = usageWithCacheInInput({ input: prompt_tokens, output: completion_tokens, cacheRead: cached_tokens });
    if (!hasTotals) recording.ledger.add({ usage, model: asText(model_name) });
    if (!total_cost_usd) recording.charge(cost_usd);
  }
}
