import type { RunUsage } from '../run.ts';
import { asArguments, asCount, asEntries, asEntry, asInteger, asText, type Entry, sumOf, textOf } from './fields.ts';
import type { Importer } from './importer.ts';
import { usageOf } from './ledger.ts';
import { exited, type Outcome, settle } from './outcome.ts';
import type { Recording } from './recording.ts';

const REFUSED = /^(?:Error: )?The user (?:rejected permission|has specified a rule|dismissed)/;
const CANCELLED = /^Tool execution (?:aborted|was interrupted)/;
const TIMED_OUT = /tool terminated command after exceeding timeout/;

/** What `opencode export` prints. A subagent's session has an export of its own. */
export const openCode: Importer = {
  format: 'opencode',
  title: 'OpenCode',
  agent: 'opencode',
  recognises: ({ info, messages }) => 'id' in asEntry(info) && Array.isArray(messages),
  open: (recording) => ({ read: (session) => readSession(session, recording) }),
};

function readSession(session: Entry, recording: Recording): void {
  const { id, directory } = asEntry(session.info);
  recording.runId ??= asText(id);
  recording.cwd ??= asText(directory);
  for (const message of asEntries(session.messages)) {
    const info = asEntry(message.info);
    const parts = asEntries(message.parts);
    const text = textOf(parts.filter(({ type, synthetic }) => type === 'text' && !synthetic));
    for (const time of Object.values(asEntry(info.time))) recording.saw(time);
    if (info.role === 'user' && text) recording.prompt(text);
    if (info.role !== 'assistant') continue;

    recording.model = asText(info.modelID) ?? recording.model;
    recording.ledger.add({ usage: tokensOf(asEntry(info.tokens)), model: recording.model });
    recording.charge(info.cost);
    // A summary is written to shorten the context, not for the user.
    if (info.summary !== true) recording.reply(text);
    for (const part of parts) if (part.type === 'tool') readCall(part, message, recording);
  }
}

function readCall(part: Entry, response: Entry, recording: Recording): void {
  const state = asEntry(part.state);
  const step = recording.call({
    tool: part.tool,
    args: asArguments(state.input),
    at: asEntry(state.time).start,
    response,
  });
  settle(step, outcomeOf(state));
  const child = asText(asEntry(state.metadata).sessionId);
  if (child) recording.subagents.add(child);
}

function outcomeOf(state: Entry): Outcome {
  const output = textOf(state.output ?? state.error);
  const metadata = asEntry(state.metadata);
  if (state.status === 'error' && !CANCELLED.test(output))
    return { status: REFUSED.test(output) ? 'denied' : 'error', output };
  if (state.status !== 'completed') return { status: 'unknown', output };
  if (!('exit' in metadata)) return { status: 'ok', output };
  const exitCode = asInteger(metadata.exit);
  return exitCode === undefined && TIMED_OUT.test(output) ? { status: 'timeout', output } : exited(exitCode, output);
}

/** Early versions count reasoning inside `output`, and the total shows which kind this is. */
function tokensOf({ input, output, reasoning, cache, total }: Entry): RunUsage {
  const { read, write } = asEntry(cache);
  const includesReasoning = total === sumOf([input, output, read, write].map(asCount));
  const written = includesReasoning ? output : sumOf([output, reasoning].map(asCount));
  return usageOf({ input, output: written, cacheRead: read, cacheWrite: write });
}
