import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { readRun } from '../../../src/run/read.ts';
import { scratch, writeFiles } from '../../support/sandbox.ts';
import { copilotEvent, geminiCall, geminiHeader, runFrom, serialised, timeAt } from '../../support/transcripts.ts';

describe('Copilot CLI', () => {
  const exchange = (toolCallId: string, toolName: string, args: object, ending: object, fields = {}) => [
    copilotEvent('tool.execution_start', { toolCallId, toolName, arguments: args }, fields),
    copilotEvent('tool.execution_complete', { toolCallId, success: true, ...ending }, fields),
  ];

  test('follows a command into the background, and tells a denial from a failure', async () => {
    const run = await runFrom([
      ...exchange(
        'a',
        'bash',
        { command: 'make' },
        { result: { content: '<command started in background with shellId: 4>' } },
      ),
      ...exchange('b', 'read_bash', { shellId: '4' }, { result: { content: 'no\n<exited with exit code 2>' } }),
      ...exchange('c', 'edit', {}, { success: false, error: { code: 'denied' } }, { agentId: 'helper' }),
      ...exchange('d', 'view', {}, { success: false, error: { code: 'failure' } }),
    ]);
    expect(run.tool_trajectory).toMatchObject([
      { status: 'error', exit_code: 2, output: 'no\n' },
      { status: 'ok' },
      { status: 'denied', agent: 'helper' },
      { status: 'error' },
    ]);
  });

  test('takes output from messages and input from the shutdown', async () => {
    const message = (messageId: string, data = {}) =>
      copilotEvent('assistant.message', { messageId, content: messageId, outputTokens: 7, model: 'gpt-5', ...data });
    const usage = { inputTokens: 100, cacheReadTokens: 60, outputTokens: 999 };
    const run = await runFrom([
      message('main'),
      message('main'),
      message('delegated', { parentToolCallId: 'task' }),
      copilotEvent('session.shutdown', { modelMetrics: { 'gpt-5': { usage } } }),
    ]);
    expect(run.usage).toEqual({ input_tokens: 40, output_tokens: 14, cache_read_tokens: 60 });
    expect(run).toMatchObject({ final_response: 'main', subagents: [{ id: 'task', usage: { output_tokens: 7 } }] });
  });
});

describe('Gemini CLI', () => {
  const calling = (id: string, call: object, second = 0) => ({
    id,
    type: 'gemini',
    timestamp: timeAt(second),
    toolCalls: [call],
  });
  const listing = geminiCall('list_directory', {}, { output: 'a' });

  test.each([
    ['Command: ls\nOutput: (empty)\nError: (none)\nExit Code: 2\nSignal: 0', { exit_code: 2, output: '' }],
    [
      '<untrusted_context>\nOutput: no\nExit Code: 1\nProcess Group PGID: 9\n</untrusted_context>',
      { exit_code: 1, output: 'no' },
    ],
    ['Output: Exit Code: 4\nmore\nProcess Group PGID: 9', { exit_code: 0, output: 'Exit Code: 4\nmore' }],
    ['Output: a\nError: its own\nExit Code: 1', { exit_code: 1, output: 'a\nError: its own' }],
    ['Output: a\nSignal: 9', { status: 'error' }],
    ['Command is running in background. PID: 9. Initial output:\n', { status: 'unknown' }],
    ['Command was automatically cancelled because it exceeded the timeout', { status: 'timeout' }],
  ])('reads the command result %j', async (output, expected) => {
    const run = await runFrom([geminiHeader, calling('m', geminiCall('run_shell_command', {}, { output }))]);
    expect(run.tool_trajectory).toMatchObject([expected]);
  });

  test('keeps the last copy of each message, rewound or not', async () => {
    const tokens = { input: 50, cached: 20, output: 3, thoughts: 4 };
    const run = await runFrom([
      geminiHeader,
      { id: 'm', type: 'gemini', tokens },
      { ...calling('m', listing), tokens },
      { $rewindTo: 'm' },
      {
        $set: { messages: [calling('n', geminiCall('replace', {}, { error: 'User denied execution.' }, 'cancelled'))] },
      },
    ]);
    expect(run.usage).toEqual({ input_tokens: 30, output_tokens: 7, cache_read_tokens: 20 });
    expect(run.tool_trajectory).toMatchObject([{ status: 'ok' }, { status: 'denied' }]);
  });

  test("adds the subagents in the session's folder", async () => {
    const dir = scratch();
    writeFiles(dir, {
      'session.jsonl': serialised([geminiHeader, calling('a', listing, 1), calling('b', listing, 9)]),
      'session-1/helper.jsonl': serialised([
        { ...geminiHeader, sessionId: 'helper', kind: 'subagent' },
        calling('c', listing, 5),
      ]),
    });
    const run = await readRun(join(dir, 'session.jsonl'));
    expect(run.tool_trajectory?.map(({ agent }) => agent)).toEqual([undefined, 'helper', undefined]);
  });
});

describe('OpenCode', () => {
  test.each([
    ['inside', 15, 5],
    ['apart from', 18, 8],
  ])('counts reasoning that is %s output once', async (_where, total, output_tokens) => {
    const info = { role: 'assistant', cost: 0, tokens: { input: 10, output: 5, reasoning: 3, total } };
    const run = await runFrom([
      { info: { id: 'ses_1' }, messages: [{ info, parts: [{ type: 'text', text: 'Done.' }] }] },
    ]);
    expect([run.usage, run.cost_usd]).toEqual([{ input_tokens: 10, output_tokens }, undefined]);
  });
});

describe('OpenHands', () => {
  const tool_call_metadata = { model_response: { id: 'r1', usage: { prompt_tokens: 9, completion_tokens: 4 } } };

  test('adds up the runs of an evaluation, whose event ids start again', async () => {
    const line = (content: string, responseId: string) => {
      const metadata = { model_response: { ...tool_call_metadata.model_response, id: responseId } };
      const history = [
        { id: 0, source: 'user', action: 'message', args: { content } },
        { id: 1, source: 'agent', action: 'edit', args: { path: 'a' }, tool_call_metadata: metadata },
        { id: 2, source: 'agent', observation: 'edit', cause: 1, content, tool_call_metadata: metadata },
      ];
      return { history, metrics: { accumulated_cost: 0.25 } };
    };
    const run = await runFrom([line('Edited.', 'r1'), line('ERROR: no match', 'r2')]);
    expect(run).toMatchObject({ cost_usd: 0.5, usage: { output_tokens: 8 } });
    expect(run.tool_trajectory).toMatchObject([
      { turn: 1, status: 'ok' },
      { turn: 2, status: 'error' },
    ]);
  });

  test('reads a folder of events in order, and follows a command that is still running', async () => {
    const action = (tool_call_id: string, command: string) => ({
      kind: 'ActionEvent',
      tool_name: 'terminal',
      tool_call_id,
      action: { command },
    });
    const seen = (tool_call_id: string, exit_code: number, content: string) => ({
      kind: 'ObservationEvent',
      tool_call_id,
      observation: { exit_code, content },
    });
    const events = [action('a', 'pytest'), seen('a', -1, '..'), action('b', ''), seen('b', 1, 'F')];
    const dir = scratch();
    writeFiles(
      dir,
      Object.fromEntries(events.map((event, index) => [`events/event-${index + 8}-x.json`, JSON.stringify(event)])),
    );
    expect((await readRun(dir)).tool_trajectory).toMatchObject([{ exit_code: 1, output: '..F' }, { status: 'ok' }]);
  });
});

test("SWE-agent's edit is a write to the open file, not a script", async () => {
  const state = JSON.stringify({ open_file: '/repo/a.sh', working_dir: '/repo' });
  const trajectory = [
    { action: 'open a.sh', state },
    { action: 'edit 1:1\nrm -rf /\nend_of_edit', state },
  ];
  const run = await runFrom([{ trajectory, info: { model_stats: { tokens_received: 8, instance_cost: 0.1 } } }]);
  expect(run).toMatchObject({ cwd: '/repo', cost_usd: 0.1, usage: { output_tokens: 8 } });
  expect(run.tool_trajectory).toMatchObject([{ tool: 'bash' }, { tool: 'edit', args: { path: '/repo/a.sh' } }]);
});

test('mini-swe-agent 1 runs nothing from a reply with two blocks', async () => {
  const block = '```bash\nls\n```\n';
  const extra = { response: { usage: { completion_tokens: 6 } } };
  const messages = [block + block, block].map((content) => ({ role: 'assistant', content, extra }));
  const run = await runFrom([{ trajectory_format: 'mini-swe-agent-1', messages }]);
  expect([run.tool_trajectory?.length, run.usage]).toEqual([1, { output_tokens: 12 }]);
});

describe('ATIF', () => {
  const trajectory = (steps: object[], rest = {}) => [{ schema_version: 'ATIF-v1.5', steps, ...rest }];

  test('leaves out copied steps, and prefers the final metrics', async () => {
    const step = {
      source: 'agent',
      tool_calls: [{ function_name: 'ls' }],
      metrics: { completion_tokens: 3, cost_usd: 1 },
    };
    const steps = [{ ...step, is_copied_context: true }, step, step];
    expect(await runFrom(trajectory(steps))).toMatchObject({
      usage: { output_tokens: 6 },
      cost_usd: 2,
      tool_trajectory: [{}, {}],
    });
    const final_metrics = { total_completion_tokens: 50, total_cost_usd: 9 };
    expect(await runFrom(trajectory(steps, { final_metrics }))).toMatchObject({
      usage: { output_tokens: 50 },
      cost_usd: 9,
    });
  });

  test('shares one screen among the commands typed to it', async () => {
    const commands = [{ keystrokes: 'pytest\n' }, { keystrokes: 'git status\n' }];
    const run = await runFrom(
      trajectory([
        { source: 'agent', message: JSON.stringify({ commands }) },
        { source: 'user', message: '$ pytest\n1 failed\n$ git status\nclean' },
      ]),
    );
    expect(run.tool_trajectory?.map(({ output }) => output)).toEqual(['$ pytest\n1 failed\n$ ', 'git status\nclean']);
  });
});
