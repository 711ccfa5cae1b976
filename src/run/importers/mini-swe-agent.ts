import { asAmount, asEntries, asEntry, asInteger, asText, type Entry, numberIn, tagged, textOf } from './fields.ts';
import type { Importer } from './importer.ts';
import { completionUsage } from './ledger.ts';
import { exited, type ImportedStep, type Outcome, settle } from './outcome.ts';
import type { Recording } from './recording.ts';

const TIMED_OUT = /timed out (?:after|and has been killed)/;

/** A .traj.json file. */
export const miniSweAgent: Importer = {
  format: 'mini-swe-agent',
  title: 'mini-swe-agent',
  agent: 'mini-swe-agent',
  recognises: ({ trajectory_format }) => asText(trajectory_format)?.startsWith('mini-swe-agent') === true,
  open: (recording) => ({ read: (run) => readRun(run, recording) }),
};

function readRun(run: Entry, recording: Recording): void {
  const { config, model_stats } = asEntry(run.info);
  const messages = asEntries(run.messages);
  recording.runId ??= asText(run.instance_id);
  recording.cwd ??= asText(asEntry(asEntry(config).environment).cwd);
  recording.model = asText(asEntry(asEntry(config).model).model_name);
  recording.charge(asEntry(model_stats).instance_cost);
  recording.prompt(textOf(messages.find(({ role }) => role === 'user')?.content));

  const listsActions = messages.some(({ extra }) => 'actions' in asEntry(extra));
  let waiting: ImportedStep[] = [];
  for (const message of messages) {
    const extra = asEntry(message.extra);
    const seconds = asAmount(extra.timestamp);
    const at = seconds && seconds * 1000;
    recording.saw(at);
    // With the Responses API, the message is the response itself.
    const response = asEntry(extra.response ?? message);
    recording.model ??= asText(response.model);
    recording.ledger.add({ usage: completionUsage(response.usage) });

    if (message.role === 'assistant' || 'actions' in extra) {
      const text = textOf(message.content ?? asEntries(message.output).flatMap(({ content }) => content));
      const { prose, commands } = splitReply(text);
      recording.reply(prose);
      const actions = listsActions ? asEntries(extra.actions) : commands.length === 1 ? [{ command: commands[0] }] : [];
      waiting = actions
        .map(({ command }) => recording.call({ tool: 'bash', args: { command }, at, response: message }))
        .reverse();
    } else if (message.role !== 'exit') {
      settle(waiting.pop(), outcomeOf(textOf(message.content ?? message.output), extra));
    }
  }
}

/** The first version takes its command from the reply's one fenced block. */
function splitReply(text: string): { prose: string; commands: string[] } {
  const [prose = '', ...blocks] = text.split(/```(?:bash|mswea_bash_command)[ \t]*\r?\n/);
  const closed = blocks.filter((block) => block.includes('\n```'));
  return { prose, commands: closed.map((block) => block.slice(0, block.indexOf('\n```')).trim()) };
}

function outcomeOf(text: string, extra: Entry): Outcome {
  const exitCode = asInteger(extra.returncode) ?? numberIn(text, /<returncode>(-?\d+)</);
  const output =
    typeof extra.raw_output === 'string' ? extra.raw_output : (tagged(text, 'output')?.trimStart() ?? text);
  const timedOut = TIMED_OUT.test(asText(extra.exception_info) ?? (exitCode === undefined ? text : ''));
  return timedOut ? { status: 'timeout', output } : exited(exitCode, output);
}
