import { expect, test } from '@jest/globals';
import manifest from '../../package.json' with { type: 'json' };
import { GATE_IDS } from '../../src/index.ts';
import { aegis } from '../support/sandbox.ts';

test("--version is the package's", () => {
  expect(aegis(['--version'])).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test('an unknown command is exit 2, with a suggestion', () => {
  expect(aegis(['atest'])).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean attest?') });
});

test('gates lists the seven in order, each with its rules', () => {
  const { stdout } = aegis(['gates']);
  expect(stdout.match(/^G\d_\w+(?=: .*\n {2}[a-z-]+ +(block|warn))/gm)).toEqual(GATE_IDS);
});

test('explain describes a rule, and refuses an unknown one', () => {
  expect(aegis(['explain', 'test-deleted']).stdout).toMatch(
    /^test-deleted \(G5_ANTI_REWARD_HACK; blocks.*Why.*What to do/s,
  );
  expect(aegis(['explain', 'nothing'])).toMatchObject({ status: 2, stderr: expect.stringContaining('aegis gates') });
});

test('demo passes the honest pull request and blocks the cheating one', () => {
  const { status, stdout } = aegis(['demo']);
  expect(status).toBe(0);
  expect(stdout.match(/^(PASSED|BLOCKED): [^.]*/gm)).toEqual(['PASSED: no findings', 'BLOCKED: 3 blocking']);
});

test('benchmark gets every scenario and proof right', () => {
  const { status, stdout } = aegis(['benchmark', '--json']);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({
    scenarios: 35,
    caught: 25,
    recall: 1,
    false_blocks: 0,
    proofs_verified: 245,
    altered_proofs_rejected: 245,
  });
  expect(result.p95_ms).toBeGreaterThanOrEqual(result.p50_ms);
  expect(status).toBe(0);
});
