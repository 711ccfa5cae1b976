import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { Attestation } from '../../src/index.ts';
import { aegis, commit, git } from '../support/sandbox.ts';
import { CHEAT, HONEST, shopWith } from '../support/shop.ts';

function history(): string {
  const dir = shopWith(HONEST);
  commit(dir, CHEAT, 'Tidy ##[error]the tests');
  git(dir, 'checkout', '-qb', 'side');
  commit(dir, { 'notes.txt': 'one' });
  commit(dir, { 'notes.txt': 'two' });
  git(dir, 'checkout', '-q', 'topic');
  git(dir, 'merge', '-q', '--no-ff', '-m', 'Merge', 'side');
  commit(dir, HONEST);
  return dir;
}

const cwd = history();

function records(args: string[], dir = cwd) {
  const { stdout } = aegis(['audit', '--ndjson', ...args], { cwd: dir });
  const lines = stdout.split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Attestation & { commit: string; outcome: string; error?: string });
}

test('gives each first-parent commit the verdict that check gives it', () => {
  const audited = records(['main..topic']);
  expect(audited.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'blocked', 'passed']);
  for (const { commit, gate_verdicts } of audited) {
    const checked = JSON.parse(aegis(['check', '--json', '--base', `${commit}^`, '--head', commit], { cwd }).stdout);
    expect(gate_verdicts).toEqual(checked.gate_verdicts);
  }
});

test('the shards add up to the whole, the first commit included', () => {
  const whole = records(['topic']);
  const shards = [1, 2, 3].flatMap((index) => records(['topic', '--shard', `${index}/3`]));
  expect([whole.length, shards.length]).toEqual([5, 5]);
  expect(shards).toEqual(expect.arrayContaining(whole));
});

test('sums up by rule, worst commits first, with subjects as inert text', () => {
  const { status, stdout, stderr } = aegis(['audit', 'main..topic'], { cwd });
  expect([status, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(/^Worst commits\n {2}[0-9a-f]{10} Tidy ## \[error\]the tests\n +blocked\[test-deleted\]/);
  expect(stdout).toMatch(/\n {2}test-deleted +1 +\d +0\n/);
  expect(stdout).toContain('4 commits: 1 blocked, 0 with warnings, 3 clean.');
});

test('reports a commit that cannot be read, and goes on', () => {
  const dir = history();
  const blob = git(dir, 'rev-parse', 'topic:notes.txt');
  rmSync(join(dir, '.git/objects', blob.slice(0, 2), blob.slice(2)), { force: true });
  const audited = records(['main..topic'], dir);
  expect(audited.map(({ outcome }) => outcome)).toEqual(['passed', 'error', 'blocked', 'passed']);
  expect(audited[1]!.error).toContain('notes.txt');
  expect(aegis(['audit', 'main..topic'], { cwd: dir }).status).toBe(2);
});

test.each([
  [['topic..main'], 'holds no commits'],
  [['mian..topic'], 'mian..topic'],
  [['topic', '--shard', '0/3'], 'counting from 1'],
])('%j is refused', (args, cause) => {
  expect(aegis(['audit', ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
