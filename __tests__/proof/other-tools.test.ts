// Runs the commands of docs/auditing.md, wherever their tools are installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { disclose } from '../../src/proof/disclose.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import { findProgram } from '../support/programs.ts';
import { cleanEnv, PROJECT_ROOT, scratch, writeFiles } from '../support/sandbox.ts';
import { BASE, HEAD, KEY, sealed } from '../support/sealed.ts';

const scripts = readFileSync(join(PROJECT_ROOT, 'docs/auditing.md'), 'utf8').match(/(?<=```sh\n)[^`]+/g)!;
const attestation = sealed();
const { envelope } = attestation;
const passed = atob(envelope.payload).replace('"overall_passed":false', '"overall_passed":true');

function accepts(tool: string, document: object, { publicKey = KEY.publicKey, commit = HEAD } = {}): boolean {
  const cwd = scratch();
  writeFiles(cwd, { 'attestation.json': JSON.stringify(document), 'aegis.pub': publicKey });
  const script = scripts.find((text) => text.includes(`${tool} `))!;
  return spawnSync('sh', ['-c', script], { cwd, env: { ...cleanEnv, HOME: cwd, COMMIT: commit } }).status === 0;
}

/** macOS ships LibreSSL under OpenSSL's name, and cosign 2 reads another bundle. */
const isInstalled = (tool: string, version: RegExp): boolean =>
  ['sh', 'jq', tool].every((name) => findProgram(name)) && version.test(String(spawnSync(tool, ['version']).stdout));

const TOOLS = {
  openssl: isInstalled('openssl', /^OpenSSL [3-9]/),
  cosign: isInstalled('cosign', /GitVersion: +v[3-9]/),
};

for (const [tool, installed] of Object.entries(TOOLS)) {
  (installed ? describe : describe.skip)(tool, () => {
    test('accepts an attestation and a proof', () => {
      expect(accepts(tool, attestation)).toBe(true);
      expect(accepts(tool, disclose(attestation, 'G5'))).toBe(true);
    });

    test('refuses a rewritten verdict and another key', () => {
      expect(accepts(tool, { ...attestation, envelope: { ...envelope, payload: btoa(passed) } })).toBe(false);
      expect(accepts(tool, attestation, generateSigningKey())).toBe(false);
    });
  });
}

(TOOLS.cosign ? test : test.skip)('cosign refuses another commit and another root', () => {
  expect(accepts('cosign', attestation, { commit: BASE })).toBe(false);
  expect(accepts('cosign', { ...attestation, merkle_root: sealed().merkle_root })).toBe(false);
});
