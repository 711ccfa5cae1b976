import { describe, expect, test } from '@jest/globals';
import { codex, runFrom } from '../../support/transcripts.ts';

const { meta, item, event, exchange } = codex;
const stepsOf = async (...items: object[]) => (await runFrom([meta, ...items.map(item)])).tool_trajectory!;

describe('a rollout', () => {
  test.each([
    [JSON.stringify({ output: 'no', metadata: { exit_code: 2 } }), { status: 'error', exit_code: 2, output: 'no' }],
    ['Exit code: 0\nWall time: 1 seconds\nOutput:\nExit code: 3', { status: 'ok', output: 'Exit code: 3' }],
    ['Exit code: 124\nWall time: 9 seconds\nOutput:\ncommand timed out after 9000 ms', { status: 'timeout' }],
    [
      [{ text: 'Script completed\nWall time 1 seconds\nOutput:\n' }, { text: 'hi' }],
      { status: 'unknown', output: 'hi' },
    ],
    ['Script failed\nWall time 1 seconds\nOutput:\nTypeError', { status: 'error' }],
    ['apply_patch verification failed: no such lines', { status: 'error' }],
    ['exec command rejected by user', { status: 'denied' }],
    ['Command blocked by PreToolUse hook: no', { status: 'denied' }],
    ['aborted by user after 3s', { status: 'unknown' }],
    ['Plan updated', { status: 'ok' }],
  ])('reads the result %j', async (output, expected) => {
    expect(await stepsOf(...exchange('a', 'shell', {}, output))).toMatchObject([expected]);
  });

  test('gives a command that was still running what its polls saw', async () => {
    const reply = (state: string, text: string) =>
      `Chunk ID: 1\nWall time: 5 seconds\nProcess ${state}\nOutput:\n${text}`;
    const steps = await stepsOf(
      ...exchange('a', 'exec_command', { cmd: 'pytest' }, reply('running with session ID 7', '..')),
      ...exchange('b', 'write_stdin', { session_id: 7 }, reply('running with session ID 7', 'F')),
      ...exchange('c', 'write_stdin', { session_id: 7 }, reply('exited with code 1', ' 1 failed')),
    );
    expect(steps).toMatchObject([
      { status: 'error', exit_code: 1, output: '..F 1 failed' },
      { status: 'ok' },
      { status: 'ok' },
    ]);
  });

  test('counts every kind of call, and those before any result as one response', async () => {
    const steps = await stepsOf(
      { type: 'custom_tool_call', name: 'apply_patch', call_id: 'a', input: '*** Begin Patch' },
      { type: 'local_shell_call', call_id: 'b', action: { command: ['ls'] } },
      { type: 'custom_tool_call_output', call_id: 'a', output: 'Done' },
      { type: 'web_search_call', status: 'completed', action: { query: 'cart' } },
    );
    expect(steps).toMatchObject([
      { tool: 'apply_patch', args: { input: '*** Begin Patch' }, response: 1, status: 'ok' },
      { tool: 'local_shell', args: { command: ['ls'] }, response: 1, status: 'unknown' },
      { tool: 'web_search', args: { query: 'cart' }, response: 2, status: 'ok' },
    ]);
  });

  test('sums tokens across repeated events and a restarted total', async () => {
    const tokens = (total: number, output_tokens: number) =>
      event({
        type: 'token_count',
        info: {
          total_token_usage: { output_tokens: total },
          last_token_usage: { output_tokens, input_tokens: 100, cached_input_tokens: 90 },
        },
      });
    const prompt = event({ type: 'user_message', message: 'Go.' });
    const run = await runFrom([meta, prompt, tokens(10, 10), tokens(10, 10), tokens(30, 20), tokens(4, 4)]);
    expect(run.usage).toEqual({ input_tokens: 30, output_tokens: 34, cache_read_tokens: 270 });
  });

  test('lists the files of patches that were applied', async () => {
    const run = await runFrom([
      event({ type: 'user_message', message: 'Go.' }),
      event({ type: 'patch_apply_end', success: true, changes: { 'a.py': { move_path: 'b.py' } } }),
      event({ type: 'patch_apply_end', success: false, changes: { 'c.py': {} } }),
      event({ type: 'item_completed', item: { type: 'FileChange', status: 'completed', changes: { 'd.py': {} } } }),
    ]);
    expect(run.file_writes).toEqual(['a.py', 'b.py', 'd.py']);
  });
});

test('exec output counts items for each thread, and the last usage of each', async () => {
  const thread = (thread_id: string, tool: object) => [
    { type: 'thread.started', thread_id },
    { type: 'item.completed', item: { id: 'item_0', ...tool } },
    { type: 'item.completed', item: { id: 'item_1', type: 'todo_list' } },
    { type: 'turn.completed', usage: { output_tokens: 5 } },
    { type: 'turn.completed', usage: { output_tokens: 20 } },
  ];
  const run = await runFrom([
    ...thread('one', { type: 'mcp_tool_call', server: 'docs', tool: 'find', arguments: { q: 1 }, status: 'failed' }),
    ...thread('two', { type: 'command_execution', command: 'rm x', status: 'declined' }),
  ]);
  expect(run.usage).toEqual({ output_tokens: 40 });
  expect(run.tool_trajectory).toMatchObject([
    { tool: 'mcp__docs__find', args: { q: 1 }, status: 'error' },
    { status: 'denied' },
  ]);
});
