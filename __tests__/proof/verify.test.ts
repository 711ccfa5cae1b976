import { expect, test } from '@jest/globals';
import { GATE_IDS } from '../../src/gates/ids.ts';
import { disclose } from '../../src/proof/disclose.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import { seal } from '../../src/proof/seal.ts';
import type { VerifyOptions } from '../../src/proof/verification.ts';
import { verifyProof } from '../../src/proof/verify-proof.ts';
import { verify } from '../../src/proof/verify.ts';
import { BASE, fixedJudgement, fullEvidence, HEAD, KEY, sealed, SEALING, TRUSTED } from '../support/sealed.ts';

const passing = sealed({ passing: true });
const blocked = sealed();
const other = generateSigningKey().publicKey;
const rejected = (reason: string) => ({ authentic: false, passed: false, reason: expect.stringContaining(reason) });

test.each<[string, VerifyOptions]>([
  ['its key', TRUSTED],
  ['its key among others', { publicKey: other + KEY.publicKey }],
  ['its root, as pasted', { root: ` ${passing.merkle_root.toUpperCase()}\n` }],
  ['both', { ...TRUSTED, root: passing.merkle_root }],
  ['its commits and branch', { ...TRUSTED, head: HEAD, base: BASE, targetBranch: 'main' }],
])('passes under %s', (_, options) => {
  expect(verify(passing, options)).toEqual({ authentic: true, passed: true, document: passing });
});

test.each<[string, VerifyOptions, string]>([
  ['no anchor', {}, 'nothing was given to trust'],
  ['another key', { publicKey: other }, `signed by ${KEY.fingerprint}`],
  ['its root but another key', { publicKey: other, root: passing.merkle_root }, 'does not match'],
  ['its key but another root', { ...TRUSTED, root: blocked.merkle_root }, 'Its root is'],
  ['another head', { ...TRUSTED, head: BASE }, 'Its head commit is'],
  ['another base', { ...TRUSTED, base: HEAD }, 'Its merge base is'],
  ['another target branch', { ...TRUSTED, targetBranch: 'release' }, 'Its target branch is main, not release'],
])('fails under %s', (_, options, reason) => {
  expect(verify(passing, options)).toEqual(rejected(reason));
  expect(verifyProof(disclose(passing, 'G5'), options)).toEqual(rejected(reason));
});

test.each<[VerifyOptions, string]>([
  [{ root: '' }, '64 hex digits'],
  [{ ...TRUSTED, head: HEAD.slice(0, 12) }, 'full commit id'],
  [{ ...TRUSTED, head: '' }, 'full commit id'],
  [{ publicKey: '' }, 'holds no PEM public key'],
])('a bad setting is an error, never a check left out: %#', (options, message) => {
  expect(() => verify(passing, options)).toThrow(message);
});

test('an unsigned attestation needs its root', () => {
  const unsigned = sealed({ passing: true, key: undefined });
  expect(verify(unsigned, TRUSTED)).toEqual(rejected('unsigned'));
  expect(verify(unsigned, { root: unsigned.merkle_root }).passed).toBe(true);
});

test('a blocked attestation is authentic and does not pass', () => {
  expect(verify(blocked, TRUSTED)).toMatchObject({ authentic: true, passed: false });
});

test('an attestation in which no gate ran does not pass', () => {
  const judgement = fixedJudgement(true);
  judgement.gate_verdicts = GATE_IDS.map((gate_id) => ({ ...judgement.gate_verdicts[2]!, gate_id }));
  expect(verify(seal(fullEvidence(), judgement, SEALING), TRUSTED)).toMatchObject({ authentic: true, passed: false });
});

test('a signed pass over a failed gate is refused', () => {
  const contradictory = seal(fullEvidence(), { ...fixedJudgement(), overall_passed: true }, SEALING);
  expect(verify(contradictory, TRUSTED)).toEqual(rejected('does not follow'));
});

test('a proof passes only if its own gate ran and passed', () => {
  const results = GATE_IDS.map((gate) => verifyProof(disclose(blocked, gate), TRUSTED));
  expect(results.every(({ authentic }) => authentic)).toBe(true);
  expect(results.map(({ passed }) => passed)).toEqual([true, true, false, true, false, true, true]);
});

test('a proof of another gate than the one required fails', () => {
  expect(verifyProof(disclose(blocked, 'G4'), { ...TRUSTED, gate: 'g5' })).toEqual(rejected('Its gate is G4'));
});

test("one attestation's gate cannot be put into another's proof", () => {
  const [proof, donor] = [disclose(blocked, 'G5'), disclose(passing, 'G5')];
  const spliced = { ...proof, gate: donor.gate, inclusion: { ...proof.inclusion, gate: donor.inclusion.gate } };
  expect(verifyProof(spliced, TRUSTED)).toEqual(rejected('Its gate is not under its root'));
});

test('says what a document is, when it is not what was asked for', () => {
  expect(verifyProof(passing, TRUSTED)).toEqual(rejected('`aegis verify` checks it'));
  expect(verify(disclose(passing, 'G1'), TRUSTED)).toEqual(rejected('`aegis verify-proof` checks it'));
  expect(verify({ run_id: 'run' }, TRUSTED)).toEqual(rejected('not an Aegis attestation'));
  expect(verify({ ...passing, format: 2 }, TRUSTED)).toEqual(rejected('format is not 1'));
});

test.each([
  ['deep', '['.repeat(10_000_000), 'nested more than 64'],
  ['wide', `[${'{},'.repeat(2_000_000)}`, 'over the limit'],
])('a document that is too %s is refused before it is parsed', (_, text, reason) => {
  expect(verify(text, TRUSTED)).toEqual(rejected(reason));
});

test('a policy, a rule and a metric that this release has never heard of still verify', () => {
  const evidence = fullEvidence();
  const judgement = fixedJudgement(true);
  Object.assign(evidence.policy, { preset: 'paranoid', later: { nested: [1, null, 1e-7] } });
  Object.assign(judgement.gate_verdicts[0]!.findings[0]!, { rule: '__proto__', column: 4 });
  judgement.gate_verdicts[0]!.metrics.later = 'value';
  const text = JSON.stringify(seal(evidence, judgement, SEALING));
  expect(verify(text, TRUSTED).passed).toBe(true);
  expect(verifyProof(JSON.stringify(disclose(text, 'G1')), TRUSTED).passed).toBe(true);
});
