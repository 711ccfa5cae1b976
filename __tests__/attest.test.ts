import { expect, test } from '@jest/globals';
import { check, type CheckOptions } from '../src/index.ts';
import { headline } from '../src/report/findings.ts';

const RUN = { run_id: 'r', agent_id: 'a', tokens_used: 9_000_000 };

test.each([
  [{ run: RUN, repo: '.' }, 'run is not an option'],
  [{ runs: 'run.json' }, 'runs must be a list'],
  [{ runs: [RUN], preset: 'Strict' }, 'preset must be one of default, strict'],
  [{ runs: [RUN], base: '' }, /no commit ""|not in a git repository/],
])('the options %j are refused, and nothing in them is dropped in silence', async (options, cause) => {
  await expect(check(options as CheckOptions)).rejects.toThrow(cause);
});

test('a gate that fails for want of evidence is not counted as one that ran', async () => {
  const runs = [{ ...RUN, tokens_used: 9 }];
  const attestation = await check({ runs, policy: { require_gates: ['G5_ANTI_REWARD_HACK'] } });
  expect(headline(attestation)).toBe('Blocked by 1 finding · 1 of 7 gates ran');
});
