import { expect, test } from '@jest/globals';
import { evidenceMissing } from '../../src/gates/evidence-missing.ts';
import { renderSarif } from '../../src/report/sarif.ts';
import type { Finding } from '../../src/verdict.ts';
import { finding, judgementOf } from '../support/verdicts.ts';

const runOf = async (...findings: Finding[]) =>
  (await renderSarif(judgementOf({ G5_ANTI_REWARD_HACK: findings }))).runs[0]!;

test('a result has a level, a relative URI, a line and a fingerprint, and its rule is described', async () => {
  const { results, tool } = await runOf(finding({ path: 'my tests/é#1.py', line: 3 }));
  expect(results).toEqual([
    {
      ruleId: 'evidence-missing',
      level: 'error',
      message: { text: 'Something is wrong.' },
      locations: [
        { physicalLocation: { artifactLocation: { uri: 'my%20tests/%C3%A9%231.py' }, region: { startLine: 3 } } },
      ],
      partialFingerprints: { 'aegisFindingId/v1': 'a'.repeat(20) },
    },
  ]);
  expect(tool.driver.rules).toMatchObject([
    {
      id: 'evidence-missing',
      shortDescription: { text: evidenceMissing.summary },
      fullDescription: { text: evidenceMissing.rationale },
      help: { text: evidenceMissing.remedy },
    },
  ]);
});

test('a finding about a run names its step and is filed under the policy', async () => {
  const [result] = (await runOf(finding({ step: 4, severity: 'warn' }))).results!;
  expect(result).toMatchObject({ level: 'warning', message: { text: 'Step 4: Something is wrong.' } });
  expect(result!.locations![0]!.physicalLocation!.artifactLocation!.uri).toBe('.aegis.yml');
});

test('a waived finding is a suppressed note', async () => {
  const [result] = (await runOf(finding({ waiver: { by: [], reason: 'Generated.' } }))).results!;
  expect(result).toMatchObject({ level: 'note', suppressions: [{ justification: 'Generated.' }] });
});

test('a message cannot hold a link or a placeholder', async () => {
  const [result] = (await runOf(finding({ message: '[a](https://example.com) {0}' }))).results!;
  expect(result!.message.text).toBe('\\[a\\](https://example.com) {{0}}');
});

test("past GitHub's limit, warnings go first and are counted", async () => {
  const warnings = Array.from({ length: 25_000 }, () => finding({ severity: 'warn' }));
  const { results, properties } = await runOf(...warnings, finding());
  expect([results!.length, results![0]!.level, properties!.resultsLeftOut]).toEqual([25_000, 'error', 1]);
});
