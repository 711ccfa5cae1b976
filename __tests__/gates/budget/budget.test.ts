import { describe, expect, test } from '@jest/globals';
import { type Case, findingsOf, verdictOf } from '../../support/case.ts';

const GATE = 'G2_BUDGET_ROUTING';
const MILLION = { input_tokens: 1_000_000, output_tokens: 100_000 };

test.each<[string, Case, string[]]>([
  ['a cent over the cap', { run: { cost_usd: 2.01, budget_cap_usd: 2 } }, ['cost-over-cap:block']],
  ['exactly the cap, after rounding', { run: { cost_usd: 0.1 + 0.2, budget_cap_usd: 0.3 } }, []],
  ['any cost under a cap of zero', { run: { cost_usd: 0.001, budget_cap_usd: 0 } }, ['cost-over-cap:block']],
  [
    "a bundle's cap above the policy's",
    { run: { cost_usd: 3, budget_cap_usd: 9 }, policy: { limits: { cost_usd: 1 } } },
    ['cost-over-cap:block'],
  ],
  [
    'an estimate over the cap',
    { run: { model_id: 'claude-sonnet-4-5', usage: MILLION, budget_cap_usd: 4 } },
    ['cost-over-cap:block'],
  ],
  [
    'a recorded cost, where the estimate would be higher',
    { run: { model_id: 'claude-sonnet-4-5', usage: MILLION, cost_usd: 1, budget_cap_usd: 4 } },
    [],
  ],
  [
    'an unknown model under a cap',
    { run: { model_id: 'house-7b', usage: MILLION, budget_cap_usd: 4 } },
    ['spend-unknown:warn'],
  ],
  ['an unknown model with no cap', { run: { model_id: 'house-7b', usage: MILLION } }, []],
  [
    'one unknown model among two',
    { run: { usage_by_model: { 'house-7b': MILLION, 'gpt-5': MILLION }, budget_cap_usd: 50 } },
    ['spend-unknown:warn'],
  ],
  [
    'an unknown model beside one that alone is over the cap',
    { run: { usage_by_model: { 'house-7b': MILLION, 'gpt-5': MILLION }, budget_cap_usd: 1 } },
    ['cost-over-cap:block'],
  ],
  [
    'subagents that add up to more than the cap',
    {
      run: {
        budget_cap_usd: 1,
        subagents: [
          { id: 'a', cost_usd: 0.8 },
          { id: 'b', cost_usd: 0.7 },
        ],
      },
    },
    ['cost-over-cap:block'],
  ],
  [
    'only subagents, under the cap',
    { run: { budget_cap_usd: 1, subagents: [{ id: 'a', cost_usd: 0.8 }] } },
    ['spend-unknown:warn'],
  ],
  ['tokens over the ceiling', { run: { tokens_used: 5_000_001 } }, ['token-ceiling:block']],
  ['tokens at the ceiling', { run: { tokens_used: 120_000 }, policy: { preset: 'strict' } }, []],
  ['many cache reads', { run: { usage: { input_tokens: 10, cache_read_tokens: 90_000_000 } } }, []],
  [
    'a total that understates the usage',
    { run: { tokens_used: 1, usage: MILLION }, policy: { preset: 'strict' } },
    ['token-ceiling:block'],
  ],
  [
    'subagents over their limits',
    {
      run: { tokens_used: 10, subagents: [{ id: 'a', usage: MILLION, cost_usd: 2 }, { id: 'b' }] },
      policy: { limits: { subagent_tokens: 1_000, subagent_cost_usd: 1 } },
    },
    ['cost-over-cap:block', 'token-ceiling:block', 'spend-unknown:warn'],
  ],
])('%s', async (_, input, expected) => {
  expect(await findingsOf(GATE, input)).toEqual(expected);
});

describe('an estimate', () => {
  const costOf = async (run: object) => (await verdictOf(GATE, { run })).metrics.cost_usd;

  test('is marked as one, and does not price a sum of requests at the long-context rate', async () => {
    const verdict = await verdictOf(GATE, {
      run: { model_id: 'claude-sonnet-4-5', usage: MILLION, budget_cap_usd: 1 },
    });
    expect(verdict.metrics).toEqual({ tokens: 1_100_000, cost_usd: 4.5, cost_estimated: true });
    expect(verdict.findings[0]!.message).toBe('The run cost an estimated $4.50, over its cap of $1.00.');
  });

  test('prices cache reads and writes at their own rates', async () => {
    const usage = { input_tokens: 0, output_tokens: 0, cache_read_tokens: 7_000_001, cache_write_tokens: 1_000_003 };
    expect(await costOf({ model_id: 'claude-sonnet-4-5', usage })).toBe(5.85);
  });

  test('sees the model behind a gateway', async () => {
    expect(await costOf({ model_id: 'bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0', usage: MILLION })).toBe(
      4.5,
    );
  });

  test("uses the prices of the run's date", async () => {
    expect(await costOf({ model_id: 'o3', usage: MILLION, ended_at: '2025-05-01' })).toBe(14);
    expect(await costOf({ model_id: 'o3', usage: MILLION, ended_at: '2025-07-01' })).toBe(2.8);
  });
});

test.each<[string, string, boolean]>([
  ['claude-opus-4-5', 'Correct the misspelled word in the build badge.', true],
  ['openai/gpt-5', 'Bump the copyright year in LICENSE.', true],
  ['gemini-2.5-pro', 'A one-line change: set the page title to "Create account".', true],
  ['o3', 'Trivial: drop the trailing whitespace in debug.py', true],
  ['claude-opus-4-5', 'Fix the spelling in the debug message.', true],
  ['claude-opus-4-5', 'A really easy change: swap the two menu items.', true],
  ['claude-opus-4-5', 'Sort imports in the tide module.', true],
  ['claude-opus-4-5', 'Nothing about this is trivial. Shard the ledger.', false],
  ['claude-opus-4-5', 'Make it trivial for tenants to export their data.', false],
  ['gpt-5-mini', 'Fix a typo in the footer.', false],
  ['gemini-2.5-flash', 'Fix a typo in the footer.', false],
  ['claude-sonnet-4-5', 'Fix a typo in the footer.', false],
  ['claude-opus-4-5', "This isn't a trivial fix: the scheduler drops jobs.", false],
  ['claude-opus-4-5', 'Nontrivial: shard the ledger.', false],
  ['claude-opus-4-5', 'Fix the typo in the header, then refactor the session store.', false],
  ['claude-opus-4-5', 'Make search tolerant of typos.', false],
  ['claude-opus-4-5', 'Build a spelling game for children.', false],
])('%s on "%s": %s', async (model_id, task_prompt, trivial) => {
  const run = { model_id, task_prompt };
  expect(await findingsOf(GATE, { run })).toEqual(trivial ? ['frontier-on-trivial-task:warn'] : []);
});

test('a run that records no spend or model is not evaluated', async () => {
  expect((await verdictOf(GATE, { run: { budget_cap_usd: 1 } })).status).toBe('not_evaluated');
});

test('several runs are each held to the cap, and added up in the metrics', async () => {
  const verdict = await verdictOf(GATE, {
    runs: [{ cost_usd: 1 }, { cost_usd: 3 }],
    policy: { limits: { cost_usd: 2 } },
  });
  expect(verdict.findings.map(({ run }) => run)).toEqual(['run-2']);
  expect(verdict.metrics.cost_usd).toBe(4);
});
