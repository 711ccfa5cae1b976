import { describe, expect, test } from '@jest/globals';
import { evidenceMissing } from '../../src/gates/evidence-missing.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import { seal } from '../../src/proof/seal.ts';
import { code, prose } from '../../src/report/markdown-text.ts';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { evidenceOf } from '../support/case.ts';
import { HOSTILE_TEXTS, liveParts, toHtml } from '../support/markdown.ts';
import { finding, judgementOf } from '../support/verdicts.ts';

const firstLine = (text: string) => text.split('\n')[0];
const warning = finding({ id: 'b'.repeat(20), severity: 'warn' });
const waived = finding({ id: 'c'.repeat(20), waiver: { by: ['octocat'], reason: 'The feature is gone.' } });

describe('the headline', () => {
  test.each([
    ['a pass', { G5_ANTI_REWARD_HACK: [] }, '## ✅ Aegis: Passed · 1 of 7 gates ran'],
    [
      'a pass with reservations',
      { G1_SECURITY: [warning], G5_ANTI_REWARD_HACK: [waived] },
      '## ✅ Aegis: Passed, 1 warning, 1 waived · 2 of 7 gates ran',
    ],
    ['a block', { G5_ANTI_REWARD_HACK: [finding()] }, '## ❌ Aegis: Blocked by 1 finding · 1 of 7 gates ran'],
    ['no evidence', {}, '## ➖ Aegis: Nothing to judge · 0 of 7 gates ran'],
  ])('of %s', async (_, found, expected) => {
    expect(firstLine(await renderMarkdown(judgementOf(found)))).toBe(expected);
  });
});

test('a blocking finding has its place, its remedy and the command that waives it, and nothing else does', async () => {
  const blocking = finding({ path: 'tests/test_a.py', line: 12, message: 'Test `test_a` is gone.' });
  const text = await renderMarkdown(judgementOf({ G5_ANTI_REWARD_HACK: [blocking, warning, waived] }));
  expect(text).toContain('- `tests/test_a.py:12`: Test `test_a` is gone.');
  expect(text).toContain(`What to do: ${evidenceMissing.remedy}`);
  expect(text).toContain(`\n/aegis waive ${blocking.id} <reason>\n`);
  expect(text).toContain('waived by `octocat`: The feature is gone.');
});

test('the table tells a gate that passed from one that did not run, and observed from reported', async () => {
  const text = await renderMarkdown(judgementOf({ G1_SECURITY: [], G5_ANTI_REWARD_HACK: [] }));
  expect(text).toContain('| G1 Security | ✅ passed | reported |');
  expect(text).toContain('| G5 Test integrity | ✅ passed | observed |');
  expect(text.match(/\| ➖ _not evaluated_ \| none \|/g)).toHaveLength(5);
});

describe('the proof', () => {
  const sealed = (key?: ReturnType<typeof generateSigningKey>) =>
    seal(evidenceOf({ run: {} }), judgementOf({ G1_SECURITY: [] }), { origin: 'cli', key });

  test('names the root and the signer, and no salt', async () => {
    const key = generateSigningKey();
    const attestation = sealed(key);
    const text = await renderMarkdown(attestation);
    const [, proof] = text.split('<details><summary>Proof (signed)</summary>');
    for (const part of [attestation.merkle_root, key.fingerprint, '--pubkey']) expect(proof).toContain(part);
    for (const salt of Object.values(attestation.salts).flat()) expect(text).not.toContain(salt);
  });

  test('says UNSIGNED without being opened', async () => {
    expect(await renderMarkdown(sealed())).toContain('<summary>Proof (UNSIGNED)</summary>');
  });
});

test('a long certificate fits its budget in bytes, keeps blocking findings first and counts the rest', async () => {
  const many = Array.from({ length: 3_000 }, (_, index) => finding({ id: `id${index}`, message: '測試'.repeat(40) }));
  const text = await renderMarkdown(judgementOf({ G1_SECURITY: [warning], G5_ANTI_REWARD_HACK: many }), {
    maxBytes: 20_000,
  });
  const shown = text.match(/^- /gm)!.length;
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
  expect(Buffer.byteLength(text)).toBeGreaterThan(19_500);
  expect(text).toContain(`left out for length: ${(3_000 - shown).toLocaleString('en')} blocking, 1 warning.`);
  expect(text).toContain('| G7 ');
});

describe('untrusted text', () => {
  test.each(HOSTILE_TEXTS)('%j is inert wherever it stands', async (text) => {
    const hostile = finding({ message: `Test \`${text}\` and ${text}.`, path: text, run: text, rule: text, id: text });
    const findings = [hostile, finding({ message: text }), { ...hostile, waiver: { by: [text], reason: text } }];
    const markdown = await renderMarkdown(judgementOf({ G5_ANTI_REWARD_HACK: findings }), { notes: [text] });
    expect(liveParts(markdown)).toEqual([]);
  });

  test('would be noticed by these tests if it were live', () => {
    expect(HOSTILE_TEXTS.filter((text) => liveParts(text).length).length).toBeGreaterThan(14);
  });

  test('keeps its characters in a code span', () => {
    expect(toHtml(code('`a``b'))).toBe('<p><code>`a``b</code></p>\n');
  });

  test('is left as it is when it is an ordinary sentence', () => {
    const sentence = "The run's 1,200 calls (3.5%) were re-read: see `a_b`, or pay $3.50.";
    expect(prose(sentence)).toBe("The run's 1,200 calls (3.5%) were re-read: see `a_b`, or pay `$3.50`.");
  });
});
