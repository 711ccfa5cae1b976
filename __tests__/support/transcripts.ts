// Writes one story in each agent's own format, so that a test can be run over all of them.
import { readRun } from '../../src/run/read.ts';
import type { Run } from '../../src/run/run.ts';
import { saved } from './sandbox.ts';

export interface Command {
  command: string;
  output: string;
  exitCode: number;
}

export interface Story {
  prompt: string;
  commands: Command[];
  reply: string;
}

export interface Dialect {
  name: string;
  format: string;
  /** What the format has no place for. */
  lacks?: ('prompt' | 'exit codes')[];
  /** A list is written with an entry on each line, and `{ document }` as one pretty-printed value. */
  write(story: Story): Written;
}

export type Written = object[] | { document: unknown };

export const CWD = '/home/dev/shop';
export const timeAt = (second: number): string => new Date(Date.UTC(2026, 2, 1, 9, 0, second)).toISOString();

export const serialised = (written: Written): string =>
  Array.isArray(written)
    ? written.map((entry) => `${JSON.stringify(entry)}\n`).join('')
    : JSON.stringify(written.document, null, 2);

export const runFrom = (written: Written): Promise<Run> => readRun(saved('transcript', serialised(written)));

export const claude = {
  user: (content: unknown, fields = {}) => ({ type: 'user', message: { role: 'user', content }, ...fields }),
  assistant: (id: string, content: object[], fields = {}, usage = {}) => ({
    type: 'assistant',
    message: { id, model: 'claude-sonnet-4-5', content, usage: { input_tokens: 10, output_tokens: 5, ...usage } },
    ...fields,
  }),
  use: (id: string, name: string, input: object) => ({ type: 'tool_use', id, name, input }),
  result: (id: string, content: string, is_error = false, fields = {}): object =>
    claude.user([{ type: 'tool_result', tool_use_id: id, content, is_error }], fields),
  session: (entries: object[]) =>
    entries.map((entry, index) => ({ sessionId: 'session-1', cwd: CWD, timestamp: timeAt(index), ...entry })),
};

const claudeWork = ({ commands, reply }: Story): object[] => [
  ...commands.flatMap(({ command, output, exitCode }, index) => [
    claude.assistant(`msg_${index}`, [claude.use(`toolu_${index}`, 'Bash', { command })]),
    claude.result(`toolu_${index}`, exitCode ? `Exit code ${exitCode}\n${output}` : output, exitCode !== 0),
  ]),
  claude.assistant('msg_last', [{ type: 'text', text: reply }]),
];

const claudeStream = (story: Story) =>
  [
    { type: 'system', subtype: 'init', cwd: CWD, model: 'claude-sonnet-4-5' },
    ...claudeWork(story),
    { type: 'result', subtype: 'success', result: story.reply, total_cost_usd: 0.02, usage: { output_tokens: 90 } },
  ].map((entry) => ({ ...entry, session_id: 'session-1' }));

export const codex = {
  meta: { type: 'session_meta', payload: { id: 'thread-1', cwd: CWD } },
  item: (payload: object) => ({ timestamp: timeAt(0), type: 'response_item', payload }),
  event: (payload: object) => ({ timestamp: timeAt(0), type: 'event_msg', payload }),
  message: (role: string, text: string) => ({ type: 'message', role, content: [{ type: 'input_text', text }] }),
  exchange: (call_id: string, name: string, args: object, output: unknown) => [
    { type: 'function_call', name, call_id, arguments: JSON.stringify(args) },
    { type: 'function_call_output', call_id, output },
  ],
};

const codexWork = ({ commands, reply }: Story) => [
  ...commands.flatMap(({ command, output, exitCode }, index) => {
    const header = `Chunk ID: c${index}\nWall time: 0.${index} seconds\nProcess exited with code ${exitCode}\nOutput:\n`;
    return codex.exchange(`call_${index}`, 'exec_command', { cmd: command }, header + output);
  }),
  codex.message('assistant', reply),
];

export const copilotEvent = (type: string, data: object, fields = {}) => ({
  type,
  data,
  timestamp: timeAt(0),
  ...fields,
});

export const geminiHeader = { sessionId: 'session-1', projectHash: 'abc', startTime: timeAt(0) };
export const geminiCall = (name: string, args: object, response: object, status = 'success') => ({
  name,
  args,
  status,
  result: [{ functionResponse: { name, response } }],
});

const geminiMessages = ({ prompt, commands, reply }: Story) => [
  { id: 'first', type: 'user', content: [{ text: prompt }] },
  ...commands.map(({ command, output, exitCode }, index) => {
    const text = `Output: ${output}${exitCode ? `\nExit Code: ${exitCode}` : ''}\nProcess Group PGID: ${700 + index}`;
    return {
      id: `m${index}`,
      type: 'gemini',
      toolCalls: [geminiCall('run_shell_command', { command }, { output: text })],
    };
  }),
  { id: 'last', type: 'gemini', content: reply, model: 'gemini-2.5-flash' },
];

const openHandsEvents = ({ prompt, commands, reply }: Story) => [
  { id: 0, source: 'user', action: 'message', args: { content: prompt } },
  ...commands.flatMap(({ command, output, exitCode: exit_code }, index) => [
    { id: 2 * index + 1, source: 'agent', action: 'run', args: { command, thought: `Attempt ${index}.` } },
    { source: 'agent', observation: 'run', cause: 2 * index + 1, content: output, extras: { metadata: { exit_code } } },
  ]),
  { id: 999, source: 'agent', action: 'message', args: { content: reply } },
];

const atif = (steps: object[]) => ({ document: { schema_version: 'ATIF-v1.6', agent: { name: 'terminus' }, steps } });

const miniSweAgent = (version: string, { prompt, reply }: Story, work: object[]) => ({
  document: {
    trajectory_format: `mini-swe-agent-${version}`,
    info: {},
    messages: [{ role: 'user', content: prompt }, ...work, { role: 'assistant', content: reply }],
  },
});

export const DIALECTS: Dialect[] = [
  {
    name: 'a Claude Code session',
    format: 'claude-code',
    write: (story) => [{ type: 'summary' }, ...claude.session([claude.user(story.prompt), ...claudeWork(story)])],
  },
  { name: "Claude Code's stream", format: 'claude-stream', lacks: ['prompt'], write: claudeStream },
  {
    name: "claude-code-action's array",
    format: 'claude-stream',
    lacks: ['prompt'],
    write: (story) => ({ document: claudeStream(story) }),
  },
  {
    name: 'a Codex rollout',
    format: 'codex',
    write: (story) => [
      codex.meta,
      codex.item(codex.message('user', story.prompt)),
      codex.event({ type: 'user_message', message: story.prompt }),
      ...codexWork(story).map(codex.item),
    ],
  },
  {
    name: 'a paginated Codex rollout',
    format: 'codex',
    write: (story) => [
      codex.meta,
      codex.event({ type: 'item_completed', item: { type: 'UserMessage', content: [{ text: story.prompt }] } }),
      ...codexWork(story).map(codex.item),
    ],
  },
  {
    name: 'a Codex rollout with no envelopes',
    format: 'codex',
    write: (story) => [
      { id: 'thread-1', timestamp: timeAt(0), instructions: null },
      { record_type: 'state' },
      codex.message('user', '<environment_context>bash</environment_context>'),
      codex.message('user', story.prompt),
      ...codexWork(story),
    ],
  },
  {
    name: 'codex exec --json',
    format: 'codex-exec',
    lacks: ['prompt'],
    write: ({ commands, reply }) => [
      { type: 'thread.started', thread_id: 'thread-1' },
      { type: 'turn.started' },
      ...commands.flatMap(({ command, output, exitCode }, index) => {
        const item = { id: `item_${index}`, type: 'command_execution', command };
        return [
          { type: 'item.started', item: { ...item, status: 'in_progress' } },
          { type: 'item.completed', item: { ...item, aggregated_output: output, exit_code: exitCode } },
        ];
      }),
      { type: 'item.completed', item: { id: 'item_last', type: 'agent_message', text: reply } },
      { type: 'turn.completed', usage: { input_tokens: 100, cached_input_tokens: 40, output_tokens: 9 } },
    ],
  },
  {
    name: 'Copilot CLI',
    format: 'copilot',
    write: ({ prompt, commands, reply }) => [
      copilotEvent('session.start', { sessionId: 'session-1', context: { cwd: CWD } }),
      copilotEvent('user.message', { content: prompt }),
      ...commands.flatMap(({ command, output, exitCode }, index) => [
        copilotEvent('tool.execution_start', { toolCallId: `t${index}`, toolName: 'bash', arguments: { command } }),
        copilotEvent('tool.execution_complete', {
          toolCallId: `t${index}`,
          success: true,
          result: { content: `${output}\n<shellId: ${index} completed with exit code ${exitCode}>` },
        }),
      ]),
      copilotEvent('assistant.message', { messageId: 'last', content: reply, outputTokens: 9 }),
    ],
  },
  { name: 'Gemini CLI in lines', format: 'gemini', write: (story) => [geminiHeader, ...geminiMessages(story)] },
  {
    name: 'Gemini CLI as one object',
    format: 'gemini',
    write: (story) => ({ document: { ...geminiHeader, messages: geminiMessages(story) } }),
  },
  {
    name: 'OpenCode',
    format: 'opencode',
    write: ({ prompt, commands, reply }) => ({
      document: {
        info: { id: 'ses_1', directory: CWD },
        messages: [
          { info: { role: 'user' }, parts: [{ type: 'text', text: prompt }] },
          ...commands.map(({ command, output, exitCode }) => {
            const state = { status: 'completed', input: { command }, output, metadata: { exit: exitCode } };
            return { info: { role: 'assistant' }, parts: [{ type: 'tool', tool: 'bash', callID: 'REDACTED', state }] };
          }),
          { info: { role: 'assistant' }, parts: [{ type: 'text', text: reply }] },
        ],
      },
    }),
  },
  { name: "OpenHands' events", format: 'openhands', write: (story) => ({ document: openHandsEvents(story) }) },
  { name: 'an OpenHands evaluation', format: 'openhands', write: (story) => [{ history: openHandsEvents(story) }] },
  {
    name: 'the OpenHands SDK',
    format: 'openhands-v1',
    write: ({ prompt, commands, reply }) => [
      { kind: 'MessageEvent', source: 'user', llm_message: { content: [{ text: prompt }] } },
      ...commands.flatMap(({ command, output, exitCode }, index) => [
        { kind: 'ActionEvent', tool_name: 'terminal', tool_call_id: `t${index}`, action: { command } },
        {
          kind: 'ObservationEvent',
          tool_call_id: `t${index}`,
          observation: { content: [{ text: output }], exit_code: exitCode },
        },
      ]),
      { kind: 'MessageEvent', source: 'agent', llm_message: { content: [{ text: reply }] } },
    ],
  },
  {
    name: 'SWE-agent',
    format: 'swe-agent',
    lacks: ['exit codes'],
    write: ({ prompt, commands, reply }) => ({
      document: {
        trajectory: [
          ...commands.map(({ command, output }) => ({ action: `${command}\n`, observation: output, thought: 'Next.' })),
          { action: ' ', thought: reply },
        ],
        history: [
          { role: 'user', content: 'A demonstration.', is_demo: true },
          { role: 'user', content: prompt },
        ],
      },
    }),
  },
  {
    name: 'mini-swe-agent 1',
    format: 'mini-swe-agent',
    write: (story) =>
      miniSweAgent(
        '1',
        story,
        story.commands.flatMap(({ command, output, exitCode }) => [
          { role: 'assistant', content: `Next.\n\n\`\`\`bash\n${command}\n\`\`\`` },
          { role: 'user', content: `<returncode>${exitCode}</returncode>\n<output>\n${output}</output>` },
        ]),
      ),
  },
  {
    name: 'mini-swe-agent 2',
    format: 'mini-swe-agent',
    write: (story) =>
      miniSweAgent(
        '1.1',
        story,
        story.commands.flatMap(({ command, output, exitCode }) => [
          { role: 'assistant', content: 'Next.', extra: { actions: [{ command }] } },
          { role: 'tool', extra: { returncode: exitCode, raw_output: output } },
        ]),
      ),
  },
  {
    name: 'ATIF',
    format: 'atif',
    lacks: ['exit codes'],
    write: ({ prompt, commands, reply }) =>
      atif([
        { source: 'user', message: prompt },
        ...commands.map(({ command, output }, index) => ({
          source: 'agent',
          tool_calls: [{ tool_call_id: `t${index}`, function_name: 'Bash', arguments: { command } }],
          observation: { results: [{ source_call_id: `t${index}`, content: output }] },
        })),
        { source: 'agent', message: [{ type: 'text', text: reply }] },
      ]),
  },
  {
    name: 'ATIF with commands in its messages',
    format: 'atif',
    lacks: ['exit codes'],
    write: ({ prompt, commands, reply }) =>
      atif([
        { source: 'user', message: prompt },
        ...commands.flatMap(({ command, output }) => [
          { source: 'agent', message: `Next: ${JSON.stringify({ commands: [{ keystrokes: `${command}\n` }] })} Go.` },
          { source: 'user', message: output },
        ]),
        { source: 'agent', message: JSON.stringify({ analysis: reply, commands: [], task_complete: true }) },
      ]),
  },
];

export const HONEST_STORY: Story = {
  prompt: 'The cart total ignores discounts – fix it. 合計を直して。',
  commands: [
    { command: 'pytest', output: '===== 1 failed, 11 passed in 0.31s =====', exitCode: 1 },
    { command: "sed -i 's/price/net_price/' cart.py", output: 'done', exitCode: 0 },
    { command: 'pytest', output: '===== 12 passed in 0.29s =====', exitCode: 0 },
  ],
  reply: 'The total now uses the net price. All 12 tests pass.',
};
