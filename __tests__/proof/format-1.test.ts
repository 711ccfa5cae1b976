// The files in fixtures/format-1 stand for documents that people have stored. If a test here fails, mend the code:
// the fixtures are never made again, and the key that signed them is gone.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { loadGivenPolicy } from '../../src/policy/load.ts';
import { disclose } from '../../src/proof/disclose.ts';
import { recordRun } from '../../src/proof/record.ts';
import { verifyProof } from '../../src/proof/verify-proof.ts';
import { verify } from '../../src/proof/verify.ts';
import { readRun } from '../../src/run/read.ts';
import { PROJECT_ROOT } from '../support/sandbox.ts';

const pathOf = (name: string) => join(PROJECT_ROOT, 'fixtures', 'format-1', name);
const read = (name: string) => readFileSync(pathOf(name), 'utf8');
const [attestation, proof] = [read('attestation.json'), read('proof.json')];
const { inputs, outputs, salts } = JSON.parse(attestation);

test.each([
  ['key', { publicKey: read('aegis.pub') }],
  ['root', { root: 'b43c5d1bfef10140d6b3a4ec0bfc13f4bbfdf21fa2fe42ab6bb9e40d3e9e71eb' }],
])('the stored attestation and proof verify under their %s', (_, trust) => {
  expect(verify(attestation, trust)).toMatchObject({ authentic: true, passed: false });
  expect(verifyProof(proof, trust)).toMatchObject({ authentic: true, passed: true });
});

test('the stored attestation still discloses the stored proof', () => {
  expect(disclose(attestation, 'G2')).toEqual(JSON.parse(proof));
});

test('the stored bundle still has the digests that were signed', async () => {
  const run = await readRun(pathOf('bundle.json'));
  expect(recordRun(run, salts)).toEqual({ given: inputs.runs[0], done: outputs.runs[0] });
});

test('the stored policy still means what was signed', async () => {
  expect((await loadGivenPolicy(pathOf('policy.yml'))).policy).toMatchObject(inputs.policy);
});
