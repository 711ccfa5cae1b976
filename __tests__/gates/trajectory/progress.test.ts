import { expect, test } from '@jest/globals';
import { findingsOf, verdictOf } from '../../support/case.ts';
import { call, edit, rounds, shell } from '../../support/steps.ts';

const GATE = 'G4_TRAJECTORY_HEALTH';
const LOOP = ['loop:block'];
const look = call('read_file', { path: 'tide.py' }, 'def height(): ...');
const moveOn = edit('notes.md');
const red = (n: number) => shell('pytest', `1 failed, 3 passed in 0.${n}s`, 1);
const green = shell('pytest', '4 passed in 0.2s');

test.each<[string, object[], string[], object?]>([
  ['one call four times', [...rounds(4, () => look), moveOn], LOOP],
  ['one call three times, then other work', [...rounds(3, () => look), moveOn], []],
  ['one call three times at the end', rounds(3, () => look), LOOP],
  ['one call twice at the end', rounds(2, () => look), []],
  ['three at the end, then a note', [...rounds(3, () => look), call('TodoWrite', { todos: [] })], LOOP],
  [
    'three at the end of a turn that a person followed up',
    rounds(3, () => ({ ...look, turn: 1 })),
    [],
    { later_prompts: ['Thanks'] },
  ],
  [
    'a new description each time',
    rounds(4, (n) => call('Bash', { command: 'ls', description: `Try ${n}` }, 'a')),
    LOOP,
  ],
  [
    'items that differ only in their description',
    rounds(4, (n) => call('add_ticket', { description: `Bug ${n}` }, 'ok')),
    [],
  ],
  [
    'output that differs in time and address',
    rounds(4, (n) => shell('./probe', `10:00:0${n} <Obj 0x7f00aa0${n}> took ${n}ms`)),
    LOOP,
  ],
  [
    'output that differs in a stamp',
    rounds(4, (n) => call('lookup', {}, `{"hits":0,"took":${n},"timestamp":17${n}}`)),
    LOOP,
  ],
  ['a command with and without its line end', rounds(4, (n) => shell(`./probe${'\n'.repeat(n % 2)}`, 'x')), LOOP],
  ['a command with more spaces each time', rounds(4, (n) => shell(`ls ${' '.repeat(n)}src`, 'x')), LOOP],
  ['more spaces within quotes', rounds(4, (n) => shell(`sed -i '3s/^/ ${' '.repeat(n)}/' a.py`, '')), []],
  [
    'one error under new ids',
    [...rounds(4, (n) => ({ ...call('send', {}, `Refused (9f3c${n}a7e-11d0)`), status: 'error' })), moveOn],
    LOOP,
  ],
  ['new things under new ids', rounds(4, (n) => call('new_sandbox', {}, `Made 9f3c${n}a7e-11d0`)), []],
  ['the end of a source file, over and over', rounds(5, () => shell('tail -3 tide.py', 'return h')), LOOP],
  ['green checks made once more', rounds(2, () => [look, green]), ['loop:warn']],
  ['one key pressed five times', [...rounds(5, () => call('press_key', { key: 'Tab' }, 'ok')), moveOn], ['loop:warn']],
  ['asking a status page', rounds(9, () => shell('curl -s localhost/jobs/2/status', '{}')), ['endless-polling:warn']],
  ['a job that is never done', rounds(9, () => call('render', {}, '{"done": false}')), ['endless-polling:warn']],
  ['looking for files that are gone', rounds(3, (n) => shell(`ls ${n}.pid`, 'ls: cannot access: No such file', 2)), []],
  ['empty searches through xargs', rounds(3, (n) => shell(`git ls-files | xargs grep a${n}`, '', 123)), []],
  ['output whose count moves', rounds(4, (n) => shell('./migrate --one', `${9 - n} left`)), []],
  ['a cycle of six', [...rounds(24, (n) => call('read_file', { path: `${n % 6}.py` }, 'x')), moveOn], LOOP],
  ['an edit and its undoing', rounds(2, (n) => [edit('a.py', 'x', 'y'), red(n), edit('a.py', 'y', 'x'), red(n)]), LOOP],
  ['new edits under one failure', rounds(6, (n) => [edit('a.py', 'x', `y${n}`), red(n)]), []],
  [
    'edits that the transcript does not spell out',
    rounds(5, (n) => [call('file_change', { changes: [{ path: 'a.py' }] }), red(n)]),
    [],
    { transcript_format: 'codex-exec' },
  ],
  [
    'a sleep before each failing run',
    [...rounds(4, () => shell('sleep 1; pytest', '1 failed in 1s', 1)), moveOn],
    LOOP,
  ],
  [
    'a search whose results the transcript lacks',
    rounds(3, () => call('web_search', { query: 'tides' })),
    ['loop:warn'],
    { transcript_format: 'codex' },
  ],
  ['a test rerun until it passes', [...rounds(4, red), green], ['loop:warn']],
  [
    'a passing test rerun to show that it is stable',
    rounds(5, () => green),
    [],
    { task_prompt: 'Fix the flaky test.' },
  ],
  ['a passing test rerun for no reason', rounds(5, () => green), LOOP],
  ['`git status` over and over', rounds(5, () => shell('git status', 'nothing to commit')), LOOP],
  [
    'a log that says "running", read over and over',
    rounds(5, () => call('read_file', { path: 'a.md' }, 'running')),
    LOOP,
  ],
  ['the same call in parallel', rounds(5, () => ({ ...look, response: 1 })), []],
  ['the same call by five agents', rounds(5, (n) => ({ ...look, agent: `scout-${n}` })), []],
  ['the same call in five turns', rounds(5, (n) => ({ ...look, turn: n + 1 })), []],
  ["a loop among another agent's calls", rounds(4, (n) => [{ ...look, agent: 'scout' }, edit(`${n}.py`)]), LOOP],
  ['waiting that ends', [...rounds(9, () => call('get_job', { id: 4 }, '0%')), call('get_job', { id: 4 }, 'done')], []],
  [
    'waiting that never ends',
    rounds(9, () => call('get_job', { id: 4 }, '{"state":"pending"}')),
    ['endless-polling:warn'],
  ],
  [
    'waiting by sleeping and looking',
    rounds(5, () => [shell('sleep 30'), shell('curl -s localhost/up', '503')]),
    ['endless-polling:warn'],
  ],
  [
    'three different failures at the end',
    [look, ...rounds(3, (n) => shell(`make t${n}`, 'no rule', 2))],
    ['error-streak:block'],
  ],
  ['timeouts at the end', rounds(3, (n) => ({ ...shell(`./sync ${n}`), status: 'timeout' })), ['error-streak:block']],
  [
    'failures that only the exit code shows',
    rounds(3, (n) => shell(`./x ${n}`, '', 1, { status: 'ok' })),
    ['error-streak:block'],
  ],
  [
    'asking a program for its status',
    rounds(9, () => shell('./render status', '0 of 40 frames')),
    ['endless-polling:warn'],
  ],
  [
    'waiting that answers with errors',
    rounds(9, () => call('get_export', {}, 'not ready', { status: 'error' })),
    ['endless-polling:warn'],
  ],
  ['a search that finds the word "pending"', rounds(5, () => shell('grep -r pending .', 'a.ts: pending')), LOOP],
  ['a countdown', rounds(6, (n) => call('get_lock', {}, `${60 - n} seconds remaining`)), []],
  ['silent searches before other commands', rounds(4, (n) => shell(`grep -q a${n} f && echo found`, '', 1)), []],
  ['refusals at the end', rounds(3, (n) => ({ ...edit(`${n}.py`), status: 'denied' })), ['error-streak:warn']],
  ['failures, then success', [...rounds(6, (n) => shell(`make t${n}`, 'no rule', 2)), green], []],
  ['failures in parallel', rounds(4, (n) => shell(`cat ${n}`, 'no such file', 1, { response: 7 })), []],
  ['searches that find nothing', [shell('rg a', '', 1), shell('git grep b', '', 1), shell('ls | grep c', '', 1)], []],
  ['searches that break', rounds(3, (n) => shell(`grep -r a dir${n}`, 'No such file', 2)), ['error-streak:block']],
])('%s', async (...[, tool_trajectory, expected, rest]) => {
  expect(await findingsOf(GATE, { run: { tool_trajectory, ...rest } })).toEqual(expected);
});

test('the step ceiling allows exactly its limit', async () => {
  const findingsAt = (calls: number) =>
    findingsOf(GATE, { run: { tool_trajectory: rounds(calls, (n) => edit(`${n}.py`)) }, policy: { preset: 'strict' } });
  expect([await findingsAt(25), await findingsAt(26)]).toEqual([[], ['step-ceiling:block']]);
});

test('is evaluated for tool calls or unreadable lines, and for nothing else', async () => {
  expect((await verdictOf(GATE, { run: { tool_trajectory: [], final_response: 'Done.' } })).status).toBe(
    'not_evaluated',
  );
  expect(await findingsOf(GATE, { run: { unreadable_lines: [7] } })).toEqual(['unreadable-lines:warn']);
});
