import { describe, expect, test } from '@jest/globals';
import { disclose } from '../../src/proof/disclose.ts';
import { evidenceDigest } from '../../src/proof/evidence-digest.ts';
import { seal } from '../../src/proof/seal.ts';
import { verify } from '../../src/proof/verify.ts';
import { evidenceOf } from '../support/case.ts';
import { fixedJudgement, fullEvidence, sealed, SEALING, TRUSTED } from '../support/sealed.ts';

const TOKEN = ['ghp', 'Zq8xK2mV7bN4cR9tY1wE6uH3jL5sD0fG8aPi'].join('_');

/** A document's text, with the statement inside its envelope decoded. */
const allText = (document: { envelope: { payload: string } }) =>
  JSON.stringify(document) + atob(document.envelope.payload);

describe('an attestation', () => {
  test('holds no prompt, document, command, output, response, fact or excerpt', () => {
    expect(allText(sealed())).not.toMatch(/private|assert/);
  });

  test('holds no secret, wherever one was put', () => {
    const evidence = evidenceOf({
      run: { run_id: TOKEN, agent_id: TOKEN },
      policy: { exceptions: [{ rule: 'some-rule', reason: TOKEN }] },
    });
    const waiver = { by: ['maintainer'], reason: `Rotated ${TOKEN}` };
    const judgement = fixedJudgement();
    judgement.gate_verdicts[0]!.findings[0]!.waiver = waiver;
    judgement.gate_verdicts[1]!.metrics.model = TOKEN;
    const pullRequest = { description: `Use ${TOKEN} to log in.`, branch: TOKEN };
    const waivers = [{ finding: 'f2', ...waiver }];
    const attestation = seal({ ...evidence, pullRequest, waivers }, judgement, { ...SEALING, targetBranch: TOKEN });
    expect(allText(attestation)).not.toContain(TOKEN.slice(4));
    expect(attestation.outputs.description).toMatch(/^Use \[.+\] to log in\.$/);
    expect(verify(attestation, TRUSTED).authentic).toBe(true);
  });

  test('can be made of text that was cut inside a character, and of a metric that is no number', () => {
    const evidence = evidenceOf({ run: { run_id: 'run \ud83d', task_prompt: '\ud83d' }, description: 'cut \ud83d' });
    const judgement = fixedJudgement();
    judgement.gate_verdicts[1]!.metrics.ratio = NaN;
    expect(verify(JSON.stringify(seal(evidence, judgement, SEALING)), TRUSTED).authentic).toBe(true);
  });

  test('never repeats a salt', () => {
    const salts = [sealed(), sealed()].flatMap((attestation) => Object.values(attestation.salts).flat());
    expect(new Set(salts).size).toBe(2 * 19);
  });

  test('names each of several runs, and none where there is none', () => {
    const contextOf = (runs: object[]) => seal(evidenceOf({ runs }), fixedJudgement(), { origin: 'cli' });
    expect(contextOf([{}, {}])).toMatchObject({ run_id: 'run-1, run-2', agent_id: 'agent' });
    expect(contextOf([])).toMatchObject({ run_id: null, agent_id: null, head_commit: null, signer: null });
  });
});

describe('a proof', () => {
  const attestation = seal(fullEvidence(), fixedJudgement(), SEALING);
  const proof = disclose(attestation, 'G5_ANTI_REWARD_HACK');

  test('shows its gate and the overall verdict', () => {
    expect(proof).toMatchObject({ overall_passed: false, gate: { status: 'fail', counts: { 'second-rule': 1 } } });
    expect(disclose(attestation, 'G1').gate).toMatchObject({ counts: { 'first-rule': 1 }, waived: 1 });
  });

  test('shows no path, message, policy, description or other gate', () => {
    expect(allText(proof)).not.toMatch(/test_tax|Two\.|some-rule|Fixes the|first-rule|G[1-467]_[A-Z]{5}/);
  });

  test('shows no salt but those of its two leaves, so nothing hidden can be guessed', () => {
    const { salts } = attestation;
    const shown = Object.values(salts)
      .flat()
      .filter((salt) => allText(proof).includes(salt));
    expect(shown).toEqual([salts.leaves[0], salts.leaves[6]]);
  });

  test('is not made from an altered attestation, or of a gate that does not exist', () => {
    expect(() => disclose({ ...attestation, overall_passed: true }, 'G5', 'a.json')).toThrow(/^a\.json: .*its root/);
    expect(() => disclose(attestation, 'G8')).toThrow('There is no gate "G8"');
  });
});

describe('a digest of evidence', () => {
  const digest = (value: unknown) => evidenceDigest('salt', value);

  test('tells apart values that are easily confused', () => {
    const lists = [[], [[]], [[], []], [[[]]], ['a', 'b'], ['ab'], ['1:a'], [1, 2], [12], [1, '2'], [null]];
    const values = [...lists, {}, { a: 'b' }, { a: {} }, { a: null }, '', '1', 1, 'null', null, '\ud800', '\ufffd'];
    expect(new Set(values.map(digest)).size).toBe(values.length);
  });

  test('ignores the order of keys and absent members, and not the salt', () => {
    expect(digest({ a: 1, b: 2, c: undefined })).toBe(digest({ b: 2, a: 1 }));
    expect(evidenceDigest('pepper', 1)).not.toBe(digest(1));
  });

  test('sees the last character of a long text at the bottom of a deep value', () => {
    const buried = (text: string) => Array.from({ length: 50_000 }).reduce((inner) => [inner], text);
    expect(digest(buried(`${'x'.repeat(200_000)}a`))).not.toBe(digest(buried(`${'x'.repeat(200_000)}b`)));
  });
});
