import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import type { Attestation } from '../../src/index.ts';
import { aegis, cleanEnv, CLI, git, saved, scratch, writeFiles } from '../support/sandbox.ts';
import { CHEAT, HONEST, shopWith } from '../support/shop.ts';

const RUN = { run_id: 'r1', agent_id: 'a1', task_prompt: 'Tidy the fees module.', cost_usd: 1, budget_cap_usd: 2 };

const statuses = (stdout: string) => (JSON.parse(stdout) as Attestation).gate_verdicts.map(({ status }) => status);
const SKIPPED = 'not_evaluated';

describe('attest', () => {
  test('signs a pass for the branch that is checked out', () => {
    const cwd = shopWith(HONEST);
    const { status, stdout } = aegis(['attest'], { cwd });
    expect(status).toBe(0);
    expect(statuses(stdout)).toEqual(['pass', SKIPPED, SKIPPED, SKIPPED, 'pass', SKIPPED, SKIPPED]);
    expect(JSON.parse(stdout)).toMatchObject({
      head_commit: git(cwd, 'rev-parse', 'topic'),
      merge_base: git(cwd, 'rev-parse', 'main'),
    });
    expect(aegis(['verify', saved('attestation.json', stdout)]).status).toBe(0);
  });

  test('judges the commit, whatever the working tree holds', () => {
    const cwd = shopWith(CHEAT);
    writeFiles(cwd, HONEST);
    expect(aegis(['attest'], { cwd }).status).toBe(1);
  });

  test('reads no repository for a run alone, which may come from standard input', () => {
    const { status, stdout } = aegis(['attest', '-'], { cwd: shopWith(CHEAT), input: JSON.stringify(RUN) });
    expect([status, statuses(stdout)[1], statuses(stdout)[4]]).toEqual([0, 'pass', SKIPPED]);
  });

  test("prefers the git diff to a bundle's own patch", () => {
    const run = saved('run.json', { ...RUN, code_patch_before: 'x = 1\n', code_patch_after: 'x = 2\n' });
    expect(aegis(['attest', run, '--repo', shopWith(CHEAT)]).status).toBe(1);
  });

  test('signs no G5 pass for a commit that the base already holds', () => {
    const range = ['--repo', shopWith(CHEAT), '--base', 'topic', '--head', 'topic'];
    expect(statuses(aegis(['attest', saved('run.json', RUN), ...range]).stdout)[4]).toBe(SKIPPED);
  });

  test('judges several runs together and names the one at fault', () => {
    const runs = [saved('a.json', RUN), saved('b.json', { ...RUN, run_id: 'r2', cost_usd: 3 })];
    const { gate_verdicts } = JSON.parse(aegis(['attest', ...runs]).stdout) as Attestation;
    expect(gate_verdicts[1]!.findings).toMatchObject([{ severity: 'block', run: 'r2' }]);
  });

  test('writes --out and prints the report', () => {
    const out = join(scratch(), 'my attestation.json');
    const { status, stdout } = aegis(['attest', '--repo', shopWith(CHEAT), '--out', out]);
    expect([status, statuses(readFileSync(out, 'utf8'))[4]]).toEqual([1, 'fail']);
    expect(stdout).toMatch(/BLOCKED.*\nRoot [0-9a-f]{64}, signed by SHA256:/);
    expect(readdirSync(join(out, '..'))).toEqual(['my attestation.json']);
  });

  test.each([
    ['--markdown', /^#+ .*blocked/im],
    ['--sarif', /"ruleId": "test-deleted"/],
    ['--html', /^<!doctype html>.*test_heavy/is],
    ['--disclose-gate=G5', /"gate_id": "G5_ANTI_REWARD_HACK"/],
  ])('prints %s', (flag, expected) => {
    const { status, stdout } = aegis(['attest', '--repo', shopWith(CHEAT), flag]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(expected)]);
  });

  test('keeps its exit status and stays quiet when the reader leaves', async () => {
    const child = spawn(process.execPath, [CLI, 'check', '--repo', shopWith(CHEAT)], { env: cleanEnv });
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    child.stdout.destroy();
    expect([(await once(child, 'close'))[0], stderr]).toEqual([1, '']);
  });
});

describe('check', () => {
  test('leaves the untracked file of a run out of the change, and so does a replay', () => {
    const cwd = join(shopWith({}), 'my runs');
    const patch = { code_patch_before: 'def test_a():\n    assert f() == 1\n', code_patch_after: 'x = 1\n' };
    writeFiles(cwd, { 'run[1].json': JSON.stringify({ ...RUN, ...patch }) });
    const judged = () => aegis(['check', 'run[1].json', '--json'], { cwd }).stdout;
    expect(JSON.parse(judged())).toMatchObject({ overall_passed: false, outputs: { change: { origin: 'inline' } } });

    writeFiles(cwd, { '../other.py': 'x = 1\n' });
    const attestation = judged();
    const trust = ['--root', (JSON.parse(attestation) as Attestation).merkle_root];
    const replay = ['verify', saved('a.json', attestation), ...trust, '--replay', '--run', 'run[1].json'];
    expect(aegis(replay, { cwd }).status).toBe(0);
    git(cwd, 'add', '.');
    expect(aegis(replay, { cwd }).stdout).toContain('the changed files differ');
  });

  test('says so when no file has changed', () => {
    expect(aegis(['check'], { cwd: shopWith({}) })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('no file differs from'),
    });
  });

  test('exits 2 on a failure that it has nowhere to report', async () => {
    const child = spawn(process.execPath, [CLI, 'check', 'absent.json'], { cwd: scratch(), env: cleanEnv });
    child.stderr.destroy();
    expect((await once(child, 'close'))[0]).toBe(2);
  });

  test('reports uncommitted work as a compiler would, and makes no key', () => {
    const [cwd, XDG_CONFIG_HOME] = [shopWith({}), scratch()];
    writeFiles(cwd, CHEAT);
    const { status, stdout } = aegis(['check'], { cwd, env: { XDG_CONFIG_HOME } });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^blocked\[test-deleted\]: .*\n {2}--> test_fees\.py:\d+\n {3}\| - def test_heavy.*= why: .*= fix: /s,
    );
    expect(stdout).toContain('BLOCKED: 1 blocking. 2 of 7 gates ran.');
    expect(readdirSync(XDG_CONFIG_HOME)).toEqual([]);
  });

  test('--staged sees only the index', () => {
    const cwd = shopWith({});
    writeFiles(cwd, CHEAT);
    expect(aegis(['check', '--staged'], { cwd }).status).toBe(0);
    git(cwd, 'add', '.');
    expect(aegis(['check', '--staged'], { cwd }).status).toBe(1);
  });

  test('judges a run outside any repository', () => {
    expect(aegis(['check', saved('run.json', { ...RUN, cost_usd: 3 })]).status).toBe(1);
  });

  test('follows the policy on the base, and not the one in the change', () => {
    const lax = { '.aegis.yml': 'rules:\n  test-deleted: warn\n' };
    const judged = (cwd: string) => statuses(aegis(['check', '--json'], { cwd }).stdout);
    expect(judged(shopWith(CHEAT, lax))).toMatchObject({ 0: 'pass', 4: 'warn' });
    expect(judged(shopWith({ ...CHEAT, ...lax }))).toMatchObject({ 0: 'fail', 4: 'fail' });
  });
});

describe('bad input is exit 2 with one line that names the cause', () => {
  const repo = shopWith(HONEST);
  const run = saved('run.json', RUN);
  const key = join(scratch(), 'keys');
  aegis(['keygen', '--out', key]);

  test.each([
    ['a missing file', ['absent.json'], /absent\.json: no such file/],
    ['a folder', [scratch()], /folder/],
    ['a missing field', [saved('run.json', { run_id: 'r' })], /run\.json: agent_id is missing\. Add it\./],
    ['a wrong type', [saved('run.json', { ...RUN, cost_usd: '1' })], /run\.json: cost_usd must be of type number/],
    ['a run with nothing in it', [saved('run.json', { run_id: 'r', agent_id: 'a' })], /nothing to judge/],
    ['an unknown ref', ['--repo', repo, '--base', 'mian'], /no commit "mian"/],
    ['refs the wrong way round', ['--repo', repo, '--base', 'topic', '--head', 'main'], /nothing to judge/],
    ['no repository', [], /not in a git repository/],
    ['a bad key', [run, '--key', saved('bad.key', 'hello')], /bad\.key: /],
    ['a bad policy', [run, '--policy', saved('p.yml', 'limit: 3')], /p\.yml: limit is not a known key/],
    ['an empty ref, as from an unset variable', [run, '--base', ''], /--base is empty/],
    ['a mistyped flag', [run, '--jsn'], /unknown option '--jsn' \(Did you mean --json\?\)/],
    ['a key in place of a run', [readFileSync(join(key, 'aegis.key'), 'utf8')], /^(?!.*MC4C).*unknown option/],
    ['an output that is the run', [run, '--out', run], /run\.json: is also an input/],
    ['an output that is the key', [run, '--out', join(key, 'aegis.key')], /aegis\.key: is also an input/],
    ['an unknown gate', [run, '--disclose-gate', 'G9'], /no gate "G9"/],
    ['two formats', [run, '--json', '--sarif'], /cannot be used with/],
    ['an unwritable output', [run, '--out', join(scratch(), 'absent', 'a.json')], /a\.json: no such file or folder/],
  ])('%s', (_, args, cause) => {
    const { status, stdout, stderr } = aegis(['attest', '--key', join(key, 'aegis.key'), ...args]);
    expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(cause)]]);
  });
});
