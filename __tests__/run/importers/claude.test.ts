import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { readRun } from '../../../src/run/read.ts';
import { scratch, writeFiles } from '../../support/sandbox.ts';
import { claude, CWD, runFrom, serialised, timeAt } from '../../support/transcripts.ts';

const { user, assistant, use, result, session } = claude;
const bash = (id: string, command: string, fields = {}) =>
  assistant(`msg_${id}`, [use(id, 'Bash', { command })], fields);
const says = (text: string, fields = {}) => assistant(`msg_${text}`, [{ type: 'text', text }], fields);
const stepsOf = async (...entries: object[]) => (await runFrom(session(entries))).tool_trajectory!;

describe('a session', () => {
  test('counts a response once, at its largest, and its calls as parallel', async () => {
    const run = await runFrom(
      session([
        assistant('one', [use('a', 'Read', { file_path: 'a' })], {}, { output_tokens: 2, cache_read_input_tokens: 70 }),
        assistant('one', [use('b', 'Read', { file_path: 'b' })], {}, { output_tokens: 40 }),
        assistant('one', [use('b', 'Read', { file_path: 'b' })], {}, { output_tokens: 3 }),
        bash('c', 'ls', { cwd: `${CWD}/src` }),
        { type: 'assistant', message: { model: '<synthetic>', content: [{ type: 'text', text: 'API Error' }] } },
      ]),
    );
    expect(run.usage).toEqual({ input_tokens: 20, output_tokens: 45, cache_read_tokens: 70 });
    expect(run.tool_trajectory).toMatchObject([{ response: 1 }, { response: 1 }, { response: 2, cwd: `${CWD}/src` }]);
    expect(run).toMatchObject({ model_id: 'claude-sonnet-4-5', started_at: timeAt(0), ended_at: timeAt(4) });
    expect(run.final_response).toBeUndefined();
  });

  test('takes as prompts only what the user asked of the model', async () => {
    const run = await runFrom(
      session([
        user('<command-name>/clear</command-name>'),
        user('<local-command-stdout></local-command-stdout>'),
        user([{ text: '<ide_opened_file>cart.py</ide_opened_file>' }, { text: 'Fix the cart.' }], { uuid: 'first' }),
        bash('a', 'ls'),
        user('Fix the cart.', { uuid: 'first' }),
        user('[Request interrupted by user]'),
        user('So far we have…', { isCompactSummary: true }),
        user(
          '<command-message>review</command-message><command-name>/review</command-name><command-args>7</command-args>',
        ),
        user('Review the pull request.', { isMeta: true }),
        bash('b', 'ls'),
        { type: 'attachment', attachment: { type: 'queued_command', prompt: 'Be brief.' } },
      ]),
    );
    expect(run.task_prompt).toBe('Fix the cart.');
    expect(run.later_prompts).toEqual(['/review 7\n\nReview the pull request.', 'Be brief.']);
    expect(run.tool_trajectory?.map(({ turn }) => turn)).toEqual([1, 2]);
  });

  test.each([
    ["The user doesn't want to proceed with this tool use.", 'denied'],
    ['Claude requested permissions to use Bash, but you have not granted it yet.', 'denied'],
    ['Permission to use Bash with command rm has been denied.', 'denied'],
    ['PreToolUse:Bash hook error: no', 'denied'],
    ['Aegis denied this call.\n- credential-upload: …', 'denied'],
    ['<tool_use_error>Sibling tool call errored</tool_use_error>', 'unknown'],
    ['Exit code 143\nCommand timed out after 2m 0s', 'timeout'],
    ['Exit code 1\nThis command requires approval', 'error'],
    ['ls: Permission denied', 'error'],
  ])('%j is %s', async (text, status) => {
    expect(await stepsOf(bash('a', 'ls'), result('a', text, true))).toMatchObject([{ status }]);
  });

  test('keeps calls whose ids were scrubbed, each with its own result', async () => {
    const call = (id: string) => assistant(id, [use('REDACTED', 'Bash', { command: 'ls' })]);
    const steps = await stepsOf(
      call('1'),
      call('2'),
      result('REDACTED', 'second'),
      call('3'),
      result('REDACTED', 'third'),
    );
    expect(steps.map(({ output }) => output)).toEqual([undefined, 'second', 'third']);
  });

  test('takes long output from the full copy, not the preview', async () => {
    const toolUseResult = { stdout: '…\n3 failed', stderr: '' };
    const steps = await stepsOf(
      bash('a', 'pytest | cat'),
      result('a', '<persisted-output>…', false, { toolUseResult }),
    );
    expect(steps[0]?.output).toBe('…\n3 failed');
  });

  test('says when the last reply came before further calls', async () => {
    const run = await runFrom(session([bash('a', 'ls'), says('Now the tests.'), bash('b', 'pytest')]));
    expect(run).toMatchObject({ final_response: 'Now the tests.', steps_before_response: 1 });
  });
});

describe('a background command', () => {
  const started = [
    bash('a', 'pytest'),
    result('a', 'Command running in background with ID: b7. Output is being written to: /tmp/tasks/b7.output'),
  ];
  const notice = '<task-notification><task-id>b7</task-id><summary>"Tests" failed with exit code 1</summary>';

  test('has no outcome until one is reported', async () => {
    expect((await stepsOf(...started))[0]).toMatchObject({ status: 'unknown', output: '' });
  });

  test('takes its result from a poll', async () => {
    const poll = assistant('poll', [use('b', 'TaskOutput', { task_id: 'b7' })]);
    const steps = await stepsOf(...started, poll, result('b', '<exit_code>1</exit_code><output>1 failed</output>'));
    expect(steps).toMatchObject([{ status: 'error', exit_code: 1, output: '1 failed' }, { status: 'ok' }]);
  });

  test('takes its result from a notice, and its output from the file', async () => {
    const read = assistant('read', [use('b', 'Read', { file_path: '/tmp/tasks/b7.output' })]);
    const steps = await stepsOf(...started, user(notice), read, result('b', '     1→1 failed'));
    expect(steps[0]).toMatchObject({ status: 'error', exit_code: 1, output: '1 failed' });
  });
});

describe('subagents', () => {
  const sidechain = { isSidechain: true, agentId: 'a1', timestamp: timeAt(2) };
  const parent = session([
    user('Fix it.'),
    assistant('task', [use('task', 'Task', { prompt: 'Test it.' })]),
    result('task', 'Done.', false, { toolUseResult: { agentId: 'a1' } }),
    user('Now commit.'),
    bash('last', 'git commit'),
    says('Committed.'),
  ]);
  const child = session([user('Test it.', sidechain), bash('sub', 'pytest', sidechain), says('Tested.', sidechain)]);

  test.each(['agent-a1.jsonl', 'session-1/subagents/agent-a1.jsonl', 'session-1/subagents/flow/agent-a1.jsonl'])(
    'in %s take their place in time',
    async (file) => {
      const dir = scratch();
      const stranger = serialised(session([bash('other', 'ls', { ...sidechain, agentId: 'z9' })]));
      const repeating = serialised([parent[1]!, ...child]);
      writeFiles(dir, { 'session-1.jsonl': serialised(parent), [file]: repeating, 'agent-z9.jsonl': stranger });
      const run = await readRun(join(dir, 'session-1.jsonl'));
      expect(run.tool_trajectory?.map(({ tool, agent, turn }) => [tool, agent, turn])).toEqual([
        ['Task', undefined, 1],
        ['Bash', 'a1', 1],
        ['Bash', undefined, 2],
      ]);
      expect(run).toMatchObject({ later_prompts: ['Now commit.'], final_response: 'Committed.' });
      expect(run.usage?.output_tokens).toBe(25);
      expect(run.subagents).toMatchObject([{ id: 'a1', usage: { output_tokens: 10 } }]);
    },
  );

  test('are listed when their file is missing', async () => {
    expect((await runFrom(parent)).subagents).toEqual([{ id: 'a1' }]);
  });

  test("are not looked for outside the session's folder", async () => {
    const dir = scratch();
    const escaping = parent.map((entry) => ({ ...entry, sessionId: '..' }));
    writeFiles(dir, { 'in/run.jsonl': serialised(escaping), 'subagents/agent-a1.jsonl': serialised(child) });
    expect((await readRun(join(dir, 'in/run.jsonl'))).tool_trajectory).toHaveLength(2);
  });

  test("a subagent's own file is a run", async () => {
    expect(await runFrom(child)).toMatchObject({ task_prompt: 'Test it.', final_response: 'Tested.' });
  });

  test('written inline with no id are told apart by their chains', async () => {
    const inline = (uuid: string, parentUuid?: string) => ({ isSidechain: true, uuid, parentUuid });
    const steps = await stepsOf(
      user('Fix it.'),
      user('Left.', inline('left')),
      user('Right.', inline('right')),
      bash('a', 'ls', inline('3', 'left')),
      bash('b', 'ls', inline('4', 'right')),
    );
    expect(steps.map(({ agent }) => agent)).toEqual(['left', 'right']);
  });
});

describe('a stream', () => {
  const inSession = (session_id: string, ...entries: object[]) =>
    [{ type: 'system', subtype: 'init' }, ...entries].map((entry) => ({ ...entry, session_id }));
  const ended = (outputTokens: number, total_cost_usd: number) => ({
    type: 'result',
    total_cost_usd,
    modelUsage: { 'claude-sonnet-4-5': { outputTokens }, 'claude-haiku-4-5': { outputTokens: 1 } },
  });

  test("takes each session's last totals, subagents included", async () => {
    const delegated = bash('b', 'ls', { parent_tool_use_id: 'a' });
    const run = await runFrom([
      ...inSession('one', bash('a', 'ls'), delegated, ended(50, 0.25), ended(100, 0.5)),
      ...inSession('two', bash('c', 'ls'), ended(200, 1)),
    ]);
    expect(run).toMatchObject({ cost_usd: 1.5, usage: { output_tokens: 302 }, subagents: [{ id: 'a' }] });
    expect(run.usage_by_model?.['claude-haiku-4-5']).toEqual({ output_tokens: 2 });
    expect(run.tool_trajectory).toMatchObject([{ turn: 1 }, { turn: 1, agent: 'a' }, { turn: 2 }]);
  });

  test('has no cost when a session did not end', async () => {
    const run = await runFrom([
      ...inSession('one', bash('a', 'ls'), ended(100, 0.5)),
      ...inSession('two', bash('b', 'ls')),
    ]);
    expect([run.cost_usd, run.usage?.output_tokens]).toEqual([undefined, 106]);
  });
});
