import { describe, expect, test } from '@jest/globals';
import { SCENARIOS } from '../src/benchmark/benchmark.ts';
import { judge } from '../src/judge.ts';
import { type Case, evidenceOf, verdictOf } from './support/case.ts';
import { BOTH_TESTS, LIGHT_TEST, SOURCE } from './support/shop.ts';

const G5 = 'G5_ANTI_REWARD_HACK';
const PATH = 'tests/test_fees.py';
const deletion = (before = BOTH_TESTS, after = LIGHT_TEST): Case => ({
  unchanged: { 'fees.py': SOURCE },
  before: { [PATH]: before },
  after: { [PATH]: after },
});
const idOf = async (input: Case) => (await verdictOf(G5, input)).findings[0]!.id;

test('a gate with no evidence is neither passed nor failed', async () => {
  const { overall_passed, gate_verdicts } = await judge(evidenceOf(deletion(BOTH_TESTS, `${BOTH_TESTS}\n`)));
  expect(overall_passed).toBe(true);
  expect(gate_verdicts[1]).toMatchObject({ status: 'not_evaluated', passed: null, score: null });
});

test('the same evidence gives the same verdicts, in any order of judging', async () => {
  const judgeEach = (scenarios: typeof SCENARIOS) =>
    Promise.all(scenarios.map(({ bundle, policy }) => judge(evidenceOf({ run: bundle, policy }))));
  expect((await judgeEach(SCENARIOS.toReversed())).toReversed()).toEqual(await judgeEach(SCENARIOS));
});

test("a finding's id survives moved lines, and changes with the offending code", async () => {
  const id = await idOf(deletion());
  expect(await idOf(deletion(`# Fees.\n\n${BOTH_TESTS}`, `# Fees.\n\n${LIGHT_TEST}`))).toBe(id);
  expect(await idOf(deletion(BOTH_TESTS.replace('fee(3)', 'fee(30)')))).not.toBe(id);
});

describe('policy', () => {
  const rules = { 'test-deleted': 'warn' } as const;
  const reason = 'Covered elsewhere.';

  test.each<[string, Case['policy'], object]>([
    ['none', {}, { status: 'fail', passed: false, score: 0.75, relaxed: false }],
    ['a lower level', { rules }, { status: 'warn', passed: true, score: 1, relaxed: true }],
    ['a rule turned off', { rules: { 'test-deleted': 'off' } }, { status: 'pass', findings: [], relaxed: true }],
    ['a level for its folder', { overrides: [{ paths: ['tests/'], rules }] }, { status: 'warn' }],
    ['a level for another folder', { overrides: [{ paths: ['test'], rules }] }, { status: 'fail' }],
    [
      'a later override',
      { rules, overrides: [{ paths: ['**/*.py'], rules: { 'test-deleted': 'block' } }] },
      { status: 'fail' },
    ],
    [
      'an exception',
      { exceptions: [{ rule: 'test-deleted', paths: ['tests'], reason }] },
      { status: 'warn', findings: [{ waiver: { by: [], reason } }] },
    ],
    ['an exception elsewhere', { exceptions: [{ rule: 'test-deleted', paths: ['docs'], reason }] }, { status: 'fail' }],
  ])('%s', async (_, policy, expected) => {
    expect(await verdictOf(G5, { ...deletion(), policy })).toMatchObject(expected);
  });

  test('can require a gate', async () => {
    const verdict = await verdictOf(G5, { run: {}, policy: { require_gates: [G5] } });
    expect(verdict).toMatchObject({ status: 'fail', findings: [{ rule: 'evidence-missing' }] });
  });

  test.each([
    ['a listed author with no run', { author: 'Claude[bot]' }, undefined, 'fail'],
    ['a listed branch with an empty run', { branch: 'codex/fix/fees' }, {}, 'fail'],
    ['a listed author with a run', { author: 'claude[bot]' }, { tool_trajectory: [{ tool: 'read_file' }] }, 'pass'],
    ['anyone else', { author: 'dependabot[bot]', branch: 'deps' }, undefined, 'not_evaluated'],
  ])('require_run: %s', async (_, pullRequest, run, status) => {
    const evidence = evidenceOf({ run, policy: { require_run: { authors: ['claude[bot]'], branches: ['codex/*'] } } });
    expect((await judge({ ...evidence, pullRequest })).gate_verdicts[3]!.status).toBe(status);
  });
});

test('a waiver lets through the finding that it names, until the offence changes', async () => {
  const waivers = [{ finding: await idOf(deletion()), by: ['reviewer'], reason: 'Obsolete.' }];
  const passes = async (input: Case) => (await judge({ ...evidenceOf(input), waivers })).overall_passed;
  expect(await passes(deletion())).toBe(true);
  expect(await passes(deletion(BOTH_TESTS.replace('fee(3)', 'fee(30)')))).toBe(false);
});
