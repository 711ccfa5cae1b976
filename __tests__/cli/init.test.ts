import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parsePolicy } from '../../src/policy/parse.ts';
import { aegis, newRepository, writeFiles } from '../support/sandbox.ts';
import { shopWith } from '../support/shop.ts';

const read = (dir: string, path: string) => readFileSync(join(dir, path), 'utf8');
const policyIn = (dir: string) => parsePolicy(read(dir, '.aegis.yml'), 'policy');

test("it writes the quick set-up at the repository's root, and names the check to require", async () => {
  const dir = newRepository('-b', 'trunk');
  writeFiles(dir, { 'src/a.py': '' });
  const { status, stdout, stderr } = aegis(['init'], { cwd: join(dir, 'src') });
  expect(status).toBe(0);
  expect(read(dir, '.github/workflows/aegis.yml')).toContain('uses: <owner>/aegis@<commit>');
  expect(read(dir, '.github/workflows/aegis.yml')).not.toContain('secrets');
  expect(stdout).toMatch(/replace <owner>\/aegis@<commit>[^]*"aegis \(refs\/heads\/trunk\)"/);
  expect([(await policyIn(dir)).waivers, stderr]).toEqual([{ allow_author: false }, expect.stringContaining('lone')]);
});

test('its flags choose the set-up', async () => {
  const cwd = newRepository();
  const flags = ['--hardened', '--report-only', '--authors-may-waive', '--action', 'example/aegis@abc123'];
  const { stdout, stderr } = aegis(['init', ...flags], { cwd });
  expect(readdirSync(join(cwd, '.github/workflows')).sort()).toEqual(['aegis-trigger.yml', 'aegis.yml']);
  expect(read(cwd, '.github/workflows/aegis.yml')).toMatch(/uses: example\/aegis@abc123[^]*report-only: true/);
  expect(stdout).toMatch(/AEGIS_SIGNING_KEY[^]*"aegis\/main"/);
  expect([(await policyIn(cwd)).waivers, stderr]).toEqual([{ allow_author: true }, '']);
});

test("the policy's commented example is valid", async () => {
  const cwd = newRepository();
  aegis(['init'], { cwd });
  const uncommented = read(cwd, '.aegis.yml').replace(/^# (?=require_run| {2})/gm, '');
  expect((await parsePolicy(uncommented, 'policy')).require_run?.branches).toContain('claude/*');
});

test('it overwrites nothing', () => {
  const cwd = newRepository();
  writeFiles(cwd, { '.aegis.yml': '# Mine\n', '.github/workflows/aegis.yml': '# Mine too\n' });
  expect(aegis(['init', '--authors-may-waive'], { cwd }).stdout.match(/^Kept /gm)).toHaveLength(2);
  expect(read(cwd, '.aegis.yml') + read(cwd, '.github/workflows/aegis.yml')).toBe('# Mine\n# Mine too\n');
});

test("--hook sets up the agent's hook and nothing else", () => {
  const cwd = newRepository();
  expect(aegis(['init', '--hook', 'claude-code'], { cwd }).stdout).toContain('Added the hook');
  expect([existsSync(join(cwd, '.claude')), existsSync(join(cwd, '.github'))]).toEqual([true, false]);
});

test('an --action that could add to the workflow is refused', () => {
  const cwd = newRepository();
  const { status, stderr } = aegis(['init', '--action', 'a/b@c\n      - run: evil'], { cwd });
  expect([status, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining('owner/repository@commit'), ['.git']]);
});

test('outside a repository it says so', () => {
  expect(aegis(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('is not in a git repository') });
});

test('on another branch, it still names the check of the default one', () => {
  expect(aegis(['init'], { cwd: shopWith({}) }).stdout).toContain('"aegis (refs/heads/main)" for main');
});
