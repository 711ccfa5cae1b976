import { expect, test } from '@jest/globals';
import { aegis, commit, git, newRepository, saved } from '../support/sandbox.ts';

const secret = `ghp_${Buffer.from('not a real token, made at run time').toString('base64url').slice(0, 36)}`;
const password = Buffer.from('made at run time too').toString('base64url');
const run = saved('run.json', {
  run_id: 'session-1',
  agent_id: 'agent',
  cwd: '/home/ada/project',
  task_prompt: `Fix it.\n::error::Use ${secret}`,
  tool_trajectory: [
    { tool: 'read_file', args: { path: '/home/ada/project/a.py' }, status: 'ok', output: secret },
    { tool: 'login', args: { password }, status: 'ok' },
  ],
});

function laptop() {
  const [cwd, remote] = [newRepository(), newRepository('--bare')];
  const head = commit(cwd, { 'a.py': '' });
  git(cwd, 'remote', 'add', 'origin', remote);
  return { cwd, remote, head, refs: () => git(remote, 'for-each-ref', '--format=%(refname)') };
}

test('with nobody to ask it shows what it would share, and pushes nothing', () => {
  const { cwd, remote, refs } = laptop();
  const { status, stdout, stderr } = aegis(['attach', run], { cwd, input: 'y\n' });
  expect([status, stdout, refs()]).toEqual([2, '', '']);
  expect(stderr).toContain('Prompt     Fix it. ::error::Use [aegis-masked:');
  for (const part of ['2 tool calls', `Goes to    ${remote}`, 'add --yes']) expect(stderr).toContain(part);
});

test('--yes pushes one ref, holding what --show prints, without secrets or home paths', () => {
  const { cwd, remote, head, refs } = laptop();
  git(cwd, 'tag', '-am', 'Private', 'private');
  git(cwd, 'config', 'push.followTags', 'true');
  const shown = aegis(['attach', run, '--show'], { cwd }).stdout;
  expect(refs()).toBe('');

  const ref = aegis(['attach', run, '--yes'], { cwd }).stdout.trim();
  expect([refs(), ref]).toEqual([ref, expect.stringMatching(`^refs/aegis/runs/${head}/[0-9a-f]{16}$`)]);
  const pushed = git(remote, 'show', `${ref}:run.json`);
  expect(JSON.parse(pushed)).toEqual(JSON.parse(shown));
  expect(JSON.parse(pushed).cwd).toBe('/home/user/project');
  for (const hidden of [secret, password, '/ada']) expect(pushed).not.toContain(hidden);
  expect([git(remote, 'rev-list', '--count', ref), git(cwd, 'status', '--short')]).toEqual(['1', '']);
});

test('attaching a run again replaces it', () => {
  const { cwd, remote, refs } = laptop();
  aegis(['attach', run, '--yes'], { cwd });
  const later = saved('run.json', { run_id: 'session-1', agent_id: 'agent', final_response: 'Done.' });
  expect(aegis(['attach', later, '--yes'], { cwd }).status).toBe(0);
  expect(git(remote, 'show', `${refs()}:run.json`)).toContain('Done.');
});

test("a password in the remote's address is not shown", () => {
  const { cwd } = laptop();
  git(cwd, 'remote', 'set-url', 'origin', 'https://ada:hunter2@127.0.0.1/project.git');
  expect(aegis(['attach', run], { cwd }).stderr).toContain('Goes to    https://127.0.0.1/project.git');
});

test.each([
  [[run, '--remote', 'fork'], 'has no remote "fork". Name one with --remote.'],
  [[run, '--head', 'nowhere'], 'there is no commit "nowhere"'],
  [[saved('notes.txt', 'Hello')], 'notes.txt'],
])('bad input %# is refused with its cause', (args, cause) => {
  const { cwd, refs } = laptop();
  const { status, stderr } = aegis(['attach', ...args, '--yes'], { cwd });
  expect([status, stderr, refs()]).toEqual([2, expect.stringContaining(cause), '']);
});
