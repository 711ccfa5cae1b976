import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { GATE_IDS } from '../../src/gates/ids.ts';
import { disclose } from '../../src/proof/disclose.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import { attestationTree, proofTree, type TreeNode } from '../../verifier/tree.ts';
import { describeInBrowser, openPage } from '../support/browser.ts';
import { PROJECT_ROOT, saved } from '../support/sandbox.ts';
import { BASE, HEAD, KEY, sealed } from '../support/sealed.ts';

const attestation = sealed();

test.each(GATE_IDS)("every hash in the tree of a proof of %s is the attestation's", (gate) => {
  const hashesOf = ({ start, end, hash, children }: TreeNode): string[] => [
    ...(hash ? [`${start}-${end} ${hash}`] : []),
    ...children.flatMap(hashesOf),
  ];
  const shown = hashesOf(proofTree(disclose(attestation, gate)));
  expect(shown[0]).toBe(`0-10 ${attestation.merkle_root}`);
  expect(hashesOf(attestationTree(attestation))).toEqual(expect.arrayContaining(shown));
});

describeInBrowser('the verifier page', () => {
  const open = () => openPage(join(PROJECT_ROOT, 'dist', 'verifier.html'));

  async function filled(fields: Record<string, unknown>): Promise<Page> {
    const page = await open();
    for (const [name, value] of Object.entries(fields)) {
      await page.fill(`#${name}`, typeof value === 'string' ? value : JSON.stringify(value));
    }
    return page;
  }

  test('takes a proof and a key as files, and shows what it proves and its path', async () => {
    const page = await open();
    const proof = saved('proof.json', `\uFEFF${JSON.stringify(disclose(attestation, 'G4'))}`);
    await page
      .locator('[type=file]')
      .first()
      .setInputFiles([saved('aegis.pub', KEY.publicKey), proof]);
    await page.waitForSelector('.tree');
    expect(await page.innerText('.banner.warn')).toMatch(
      /G4 Trajectory health passed\s+The run as a whole was BLOCKED/,
    );
    for (const fact of [KEY.fingerprint, HEAD, BASE]) expect(await page.innerText('.claims')).toContain(fact);
    expect(await page.textContent('.tree g title')).toBe(attestation.merkle_root);
    expect(await page.locator('.tree g.computed').count()).toBe(8);
  });

  test('takes a dropped attestation', async () => {
    const page = await filled({ key: KEY.publicKey });
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'attestation.json'));
      return transfer;
    }, JSON.stringify(attestation));
    await page.dispatchEvent('body', 'drop', { dataTransfer });
    expect(await page.innerText('.banner.fail')).toMatch(
      /^Authentic attestation of a blocked run\s+Blocked by 1 finding/,
    );
    expect(await page.locator('.gates li').count()).toBe(7);
    expect(await page.innerText('.finding.fail')).toContain('tests/test_tax.py:2');
  });

  test('verifies an unsigned attestation by its root, and says that it is unsigned', async () => {
    const document = sealed({ passing: true, key: undefined });
    const page = await filled({ document, root: document.merkle_root });
    expect(await page.innerText('.banner.pass')).toContain('Passed');
    expect(await page.innerText('.claims')).toContain('UNSIGNED');
  });

  const key = KEY.publicKey;
  test.each([
    ['nothing to trust', { document: attestation }, /^Not verified yet/],
    ['another key', { document: attestation, key: generateSigningKey().publicKey }, /^Not verified\s.*signed by/s],
    ['a rewritten verdict', { document: { ...attestation, overall_passed: true }, key }, /^Not verified\s.*root/s],
    ['another commit', { document: attestation, key, head: BASE }, /^Not verified\s.*head commit/s],
    ['markup in a key', { document: { ...attestation, '<img src=x.png>': 1 }, key }, /^Not verified\s.*<img src/s],
    ['a repeated key', { document: '{"format": 2, "format": 1}', key }, /^Not verified\s.*stands twice/s],
    ['broken JSON', { document: '{"format": 1', key }, /^Could not check\s.*not valid JSON/s],
  ])('claims nothing given %s', async (_, fields, banner) => {
    const page = await filled(fields);
    expect(await page.innerText('.banner')).toMatch(banner);
    expect(await page.locator('.claims, .tree, .gates, img').count()).toBe(0);
  });
});
