import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { disclose } from '../../src/proof/disclose.ts';
import { aegis, newRepository, saved, scratch, writeFiles } from '../support/sandbox.ts';
import { BASE, HEAD, KEY, sealed } from '../support/sealed.ts';

const BUNDLE = { run_id: 'run', agent_id: 'agent', cost_usd: 0.5, budget_cap_usd: 1 };
const pubkey = ['--pubkey', saved('aegis.pub', KEY.publicKey)];
const outcome = (status: number, stdout: string) => ({ status, stdout: expect.stringContaining(stdout), stderr: '' });
const refusal = (message: string) => ({ status: 2, stdout: '', stderr: expect.stringContaining(message) });

test('a proof verifies with no set-up where it was made, and elsewhere only with its key or its root', () => {
  const [here, elsewhere] = [{ XDG_CONFIG_HOME: scratch() }, { XDG_CONFIG_HOME: scratch() }];
  const made = aegis(['attest', saved('bundle.json', BUNDLE), '--disclose-gate', 'G2_BUDGET_ROUTING'], { env: here });
  const verifyProof = (env: object, ...flags: string[]) =>
    aegis(['verify-proof', '-', ...flags], { env, input: made.stdout });
  const publicKey = join(here.XDG_CONFIG_HOME, 'aegis', 'aegis.pub');

  expect(made.stderr).toContain('Made your signing key');
  expect(verifyProof(here)).toEqual(outcome(0, 'AUTHENTIC proof: G2_BUDGET_ROUTING passed'));
  expect(verifyProof(elsewhere)).toEqual(outcome(1, 'NOT VERIFIED'));
  expect(verifyProof(elsewhere, '--pubkey', publicKey).status).toBe(0);
  expect(verifyProof(elsewhere, '--root', JSON.parse(made.stdout).merkle_root).status).toBe(0);
  expect(verifyProof({ ...elsewhere, AEGIS_PUBLIC_KEY: readFileSync(publicKey, 'utf8') }).status).toBe(0);
});

test('a relative XDG_CONFIG_HOME does not let the current folder supply a key', () => {
  const cwd = scratch();
  writeFiles(cwd, { 'aegis/aegis.key': KEY.privateKey.export({ format: 'pem', type: 'pkcs8' }) });
  const home = scratch();
  const env = { XDG_CONFIG_HOME: '.', HOME: home, USERPROFILE: home, APPDATA: home };
  expect(aegis(['verify', saved('a.json', sealed({ passing: true }))], { cwd, env }).status).toBe(1);
});

describe('verify', () => {
  const [passing, blocked] = [saved('passing.json', sealed({ passing: true })), saved('blocked.json', sealed())];

  test('states the verdict, the signer and both commits', () => {
    const { status, stdout } = aegis(['verify', passing, ...pubkey, '--head', HEAD, '--base', BASE]);
    expect(status).toBe(0);
    for (const fact of ['Passed', '6 of 7 gates ran', KEY.fingerprint, HEAD, BASE]) expect(stdout).toContain(fact);
  });

  test('exits 1 for an authentic block, unless any verdict will do', () => {
    expect(aegis(['verify', blocked, ...pubkey])).toEqual(outcome(1, 'AUTHENTIC attestation. Blocked'));
    expect(aegis(['verify', blocked, ...pubkey, '--any-verdict']).status).toBe(0);
    expect(aegis(['verify', blocked, ...pubkey, '--any-verdict', '--head', BASE])).toEqual(outcome(1, 'head commit'));
  });

  test('gives its result as JSON', () => {
    const { stdout } = aegis(['verify', blocked, ...pubkey, '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ authentic: true, passed: false, document: { head_commit: HEAD } });
  });

  test("shows a document's text as text", () => {
    const hostile = saved('a.json', { ...sealed(), '\u001b[2K\nAUTHENTIC ##[error]': 1 });
    expect(aegis(['verify', hostile, ...pubkey]).stdout).toMatch(/^NOT VERIFIED.*\\u\{1b\}.*## \[error\].*\n$/);
  });

  test.each([
    ['a missing file', ['absent.json', ...pubkey], 'absent.json: no such file'],
    ['a file cut short', [saved('cut.json', '{"format": 1, '), ...pubkey], 'cut.json: is not valid JSON'],
    ['a key that is none', [passing, '--pubkey', passing], 'passing.json: holds no PEM public key'],
    ['a run without --replay', [passing, ...pubkey, '--run', 'run.json'], 'Add --replay'],
  ])('exits 2 for %s', (_, args, message) => {
    expect(aegis(['verify', ...args])).toEqual(refusal(message));
  });
});

test('disclose makes a proof that shows a blocked run behind a passing gate', () => {
  const attestation = sealed();
  const out = join(scratch(), 'my proof.json');
  expect(aegis(['disclose', saved('a.json', attestation), '--gate', 'G4', '--out', out]).status).toBe(0);
  expect(JSON.parse(readFileSync(out, 'utf8'))).toEqual(disclose(attestation, 'G4'));
  expect(aegis(['verify-proof', out, ...pubkey])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Whole run +BLOCKED/),
  });
  expect(aegis(['verify-proof', out, ...pubkey, '--gate', 'G5'])).toEqual(outcome(1, 'Its gate is G4'));
});

describe('keygen', () => {
  test('makes a pair that signs and verifies, and never overwrites it', () => {
    const cwd = scratch();
    expect(aegis(['keygen'], { cwd })).toEqual(outcome(0, 'SHA256:'));
    const key = readFileSync(join(cwd, 'aegis.key'), 'utf8');
    if (process.platform !== 'win32') expect(statSync(join(cwd, 'aegis.key')).mode & 0o777).toBe(0o600);
    expect(aegis(['keygen'], { cwd })).toEqual(refusal('aegis.key: exists'));
    expect(readFileSync(join(cwd, 'aegis.key'), 'utf8')).toBe(key);

    const input = aegis(['attest', saved('bundle.json', BUNDLE), '--key', 'aegis.key'], { cwd }).stdout;
    expect(aegis(['verify', '-', '--pubkey', 'aegis.pub'], { cwd, input }).status).toBe(0);
  });

  test('leaves a lone public key alone', () => {
    const cwd = scratch();
    writeFiles(cwd, { 'aegis.pub': KEY.publicKey });
    expect(aegis(['keygen'], { cwd })).toEqual(refusal('aegis.pub: exists'));
    expect(existsSync(join(cwd, 'aegis.key'))).toBe(false);
  });

  test('writes into a working tree only when told to', () => {
    const cwd = join(newRepository(), 'docs');
    mkdirSync(cwd);
    expect(aegis(['keygen'], { cwd })).toEqual(refusal('could be committed'));
    expect(aegis(['keygen', '--out', 'new keys'], { cwd }).status).toBe(0);
  });
});
