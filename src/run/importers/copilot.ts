import { isRecord } from '../../json.ts';
import { asArguments, asEntries, asEntry, asText, type Entry, numberIn, textOf } from './fields.ts';
import type { Importer, Reader } from './importer.ts';
import { usageOf, usageWithCacheInInput } from './ledger.ts';
import { Background, exited, type ImportedStep, settle } from './outcome.ts';
import type { Recording } from './recording.ts';

const EVENT = /^(?:session|user|assistant|tool)\.[a-z_]+$/;
const SHELL_TOOL = /^(read_|write_)?(?:bash|powershell)$/;
/** The last line of a command's result, which says how it ended or that it has not. */
const TRAILER = /^<(?:exited|command|shellId)\b.*>$/;

/** The events.jsonl that Copilot CLI keeps under ~/.copilot/session-state. */
export const copilot: Importer = {
  format: 'copilot',
  title: 'Copilot CLI',
  agent: 'copilot-cli',
  recognises: ({ type, data }) => EVENT.test(asText(type) ?? '') && isRecord(data),
  open: (recording) => new CopilotReader(recording),
};

class CopilotReader implements Reader {
  readonly #recording: Recording;
  readonly #background = new Background();
  readonly #responseOfCall = new Map<unknown, unknown>();

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  read(event: Entry): void {
    const recording = this.#recording;
    const data = asEntry(event.data);
    const agent = asText(event.agentId ?? data.parentToolCallId);
    recording.saw(event.timestamp);
    if (!agent) recording.model = asText(data.newModel ?? data.selectedModel ?? data.model) ?? recording.model;

    switch (event.type) {
      case 'session.start':
        recording.runId ??= asText(data.sessionId);
        recording.cwd ??= asText(asEntry(data.context).cwd);
        return;
      case 'user.message':
        if (!agent && (data.source ?? 'user') === 'user') recording.prompt(textOf(data.content));
        return;
      case 'assistant.message':
        return this.#readMessage(data, agent);
      case 'session.task_complete':
        return recording.reply(data.summary);
      case 'tool.execution_start':
        return this.#readCall(data, agent, event.timestamp);
      case 'tool.execution_complete':
        return this.#readResult(data);
      case 'session.shutdown':
        return this.#readInputTokens(asEntry(data.modelMetrics));
    }
  }

  #readMessage(data: Entry, agent: string | undefined): void {
    const recording = this.#recording;
    if (!agent) recording.reply(data.content);
    for (const { toolCallId } of asEntries(data.toolRequests)) this.#responseOfCall.set(toolCallId, data.messageId);
    const model = asText(data.model) ?? recording.model;
    recording.ledger.add({ usage: usageOf({ output: data.outputTokens }), model, agent }, data.messageId);
  }

  #readCall({ toolCallId: id, toolName: tool, arguments: args }: Entry, agent: string | undefined, at: unknown): void {
    this.#recording.call({ id, tool, args: asArguments(args), at, agent, response: this.#responseOfCall.get(id) });
  }

  #readResult({ toolCallId, success, result, error }: Entry): void {
    const step = this.#recording.answered(toolCallId);
    if (!step) return;
    const { code, message } = asEntry(error);
    const output = textOf(asEntry(result).content ?? message ?? error);
    if (!success) settle(step, { status: code === 'denied' || code === 'rejected' ? 'denied' : 'error', output });
    else if (SHELL_TOOL.test(step.tool)) this.#readCommand(step, output);
    else settle(step, { status: 'ok', output });
  }

  #readCommand(step: ImportedStep, text: string): void {
    const lastLine = text.trimEnd().lastIndexOf('\n') + 1;
    const trailer = TRAILER.exec(text.slice(lastLine).trim())?.[0] ?? '';
    const outcome = exited(numberIn(trailer, /exit code (-?\d+)>$/), trailer ? text.slice(0, lastLine) : text);
    const shell =
      asText(step.args.shellId ?? step.args.sessionId) ?? /(?:shell|session)Id: ([\w.-]*\w)/.exec(trailer)?.[1];
    const isPoll = SHELL_TOOL.exec(step.tool)?.[1];
    settle(step, isPoll ? { status: 'ok', output: outcome.output } : outcome);
    if (isPoll) this.#background.report(shell, outcome);
    else if (shell && outcome.status === 'unknown') this.#background.start(shell, step);
  }

  /** Only a shutdown records input, and some versions count it from the last resume: the largest is a lower bound. */
  #readInputTokens(byModel: Entry): void {
    for (const [model, metrics] of Object.entries(byModel)) {
      const { inputTokens, cacheReadTokens, cacheWriteTokens } = asEntry(asEntry(metrics).usage);
      const usage = usageWithCacheInInput({
        input: inputTokens,
        cacheRead: cacheReadTokens,
        cacheWrite: cacheWriteTokens,
      });
      this.#recording.ledger.add({ usage, model }, `input of ${model}`);
    }
  }
}
