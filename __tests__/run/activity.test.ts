import { expect, test } from '@jest/globals';
import { activitiesOf } from '../../src/run/activity.ts';
import { toRun } from '../../src/run/bundle.ts';

const activities = (tool_trajectory: object[], run: object = {}) =>
  activitiesOf(toRun({ run_id: 'r', agent_id: 'a', cwd: '/repo', tool_trajectory, ...run }, 'run'));
const PATCH = '*** Begin Patch\n*** Update File: a.py\n*** Move to: b.py\n@@\n-x = 1\n+x = 2\n*** End Patch';

test.each<[string, unknown, object]>([
  ['Read', { file_path: '/repo/src/a.ts' }, { kind: 'read', reads: ['src/a.ts'] }],
  ['read_many_files', { paths: ['a', '/etc/b'] }, { kind: 'read', reads: ['a', '/etc/b'] }],
  [
    'Edit',
    { file_path: 'a', old_string: 'x', new_string: 'y' },
    { kind: 'edit', edits: [{ path: 'a', before: 'x', after: 'y' }] },
  ],
  [
    'MultiEdit',
    { file_path: 'a', edits: [{ old_string: 'x' }, { old_string: 'y' }] },
    { edits: [{ before: 'x' }, { before: 'y' }] },
  ],
  ['write', { filePath: '.\\src\\a.ts', content: 'x' }, { kind: 'edit', writes: ['src/a.ts'] }],
  ['str_replace_editor', { command: 'view', path: 'a' }, { kind: 'read', reads: ['a'], writes: [] }],
  ['file_editor', { command: 'create', path: 'a', file_text: 'x' }, { kind: 'edit', writes: ['a'] }],
  ['mcp__fs__move_file', { source: 'a', destination: 'b' }, { writes: ['a', 'b'], deletes: ['a'] }],
  ['apply_patch', PATCH, { kind: 'edit', writes: ['a.py', 'b.py'], deletes: ['a.py'] }],
  ['file_change', { changes: [{ path: '/repo/a', kind: 'delete' }] }, { writes: ['a'], deletes: ['a'] }],
  [
    'shell',
    { command: ['bash', '-lc', 'cat a > b'], workdir: 'pkg' },
    { kind: 'shell', reads: ['pkg/a'], writes: ['pkg/b'] },
  ],
  ['shell', { command: ['apply_patch', PATCH] }, { writes: ['a.py', 'b.py'] }],
  [
    'exec',
    `await tools.exec_command({ cmd: "rm \\"a b\\"", workdir: '/repo/x' });`,
    { kind: 'shell', deletes: ['x/a b'] },
  ],
  ['exec', `await tools.apply_patch(${JSON.stringify(PATCH)});`, { kind: 'edit', writes: ['a.py', 'b.py'] }],
  [
    'bash',
    { command: "str_replace_editor str_replace /repo/a --old_str 'x' --new_str 'y'" },
    { edits: [{ path: 'a', after: 'y' }] },
  ],
  ['bash_command', { keystrokes: "sed -i 's/x/y/' a\n" }, { edits: [{ path: 'a', before: 'x', after: 'y' }] }],
  ['bash_exec', { cmd: 'cat > a <<EOF\nx\nEOF\nls 2>/dev/null >&2' }, { writes: ['a'], edits: [{ after: 'x\n' }] }],
  [
    'PowerShell',
    { command: 'Get-Content src\\a.ts | Set-Content -Path b.ts' },
    { reads: ['src/a.ts'], writes: ['b.ts'] },
  ],
  ['run_ipython', { code: "open('a', 'w').write(open('b').read())" }, { reads: ['b'], writes: ['a'] }],
  [
    'bash',
    { command: 'npx prettier --write a; gofmt -w b; ruff format c; sort -o d e' },
    { writes: ['a', 'b', 'c', 'd'] },
  ],
  ['bash', { command: 'npx prettier --check a; gofmt -l b; black --diff c; ruff check d' }, { writes: [] }],
  ['bash', { command: 'docker exec app rm a' }, { writes: [] }],
  ['Grep', { pattern: 'x', path: 'src' }, { kind: 'search', reads: [] }],
  ['http_get', { url: 'https://a.example' }, { kind: 'fetch', urls: ['https://a.example'] }],
  ['web_fetch', { prompt: 'Summarise https://a.example/x' }, { urls: ['https://a.example/x'] }],
  ['mcp__github__pull_request_read', { number: 1 }, { kind: 'other' }],
  ['BashOutput', { bash_id: '1' }, { kind: 'poll' }],
  ['Task', { prompt: 'x' }, { kind: 'delegate' }],
  ['TodoWrite', { todos: [] }, { kind: 'other' }],
  ['create_refund', { order_id: 1 }, { kind: 'other', writes: [] }],
])('%s %j', (tool, args, expected) => {
  expect(activities([{ tool, args }])[0]).toMatchObject(expected);
});

test.each([
  ['carries over where the agent keeps one shell', 'swe-agent', 'cd pkg && ls', 'pkg/a'],
  ['starts afresh where it does not', 'codex', 'cd pkg', 'a'],
  ['carries over in a bundle after a bare cd', undefined, 'cd pkg', 'pkg/a'],
  ['starts afresh in a bundle otherwise', undefined, 'cd pkg && ls', 'a'],
])('the working directory %s', (_, transcript_format, first, written) => {
  const steps = [first, 'touch a'].map((command) => ({ tool: 'bash', args: { command } }));
  expect(activities(steps, { transcript_format })[1]!.writes).toEqual([written]);
});
