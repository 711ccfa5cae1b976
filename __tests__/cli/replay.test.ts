import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { withRepository } from '../../src/change/git/repository.ts';
import type { Evidence } from '../../src/evidence.ts';
import { gatherEvidence, type Sources } from '../../src/gather.ts';
import type { Attestation } from '../../src/generated/attestation.ts';
import { judge } from '../../src/judge.ts';
import { replay } from '../../src/proof/replay.ts';
import { seal } from '../../src/proof/seal.ts';
import type { Judgement } from '../../src/verdict.ts';
import { githubToken } from '../secrets/samples.ts';
import { aegis, commit, git, saved, scratch, writeFiles } from '../support/sandbox.ts';
import { KEY } from '../support/sealed.ts';
import { HONEST, shopWith } from '../support/shop.ts';

const RUN = {
  run_id: 'run-1',
  agent_id: 'agent',
  task_prompt: 'Test an empty parcel.',
  tool_trajectory: [{ tool: 'edit_file', args: { path: 'test_fees.py' }, status: 'ok', output: 'Saved.' }],
  cost_usd: 0.5,
  budget_cap_usd: 1,
};
const FACTS_POLICY = { '.aegis.yml': 'facts_file: facts.json\n', 'facts.json': '[{"id": "fee", "value": "4"}]' };

describe('verify --replay', () => {
  const repo = shopWith(HONEST, FACTS_POLICY);
  const attested = (...args: string[]) => saved('attestation.json', aegis(['attest', ...args]).stdout);
  const attestation = attested(saved('run.json', RUN), '--repo', repo, '--base', 'main');
  const replayed = (path: string, run: unknown, ...flags: string[]) =>
    aegis(['verify', path, '--replay', '--run', saved('run.json', run), ...flags]);

  test('confirms the verdicts in a later clone, from the run saved another way', () => {
    const clone = scratch();
    git(clone, 'clone', '-q', repo, '.');
    commit(clone, { 'facts.json': '[]', 'test_fees.py': '' });
    const resaved = `\uFEFF${JSON.stringify(Object.fromEntries(Object.entries(RUN).reverse()), null, 2)}`;
    const { status, stdout } = replayed(attestation, resaved, '--repo', clone);
    expect(stdout).toMatch(/^REPLAYED.*\n.*It says nothing of/);
    expect(status).toBe(0);
  });

  test.each([
    ['its task', 'parcel', 'parcem', 'input_digest: the task'],
    ["a tool's output", 'Saved.', 'Saved!', 'output_digest: the steps'],
    ['its cost', '0.5', '5.5', 'G2_BUDGET_ROUTING: signed as pass, replayed as fail; 1 finding only in the replay'],
  ])('fails, whatever the verdict, once a byte of %s changes', (_, from, to, difference) => {
    const result = replayed(attestation, JSON.stringify(RUN).replace(from, to), '--repo', repo, '--any-verdict');
    expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(`^NOT VERIFIED[^]*${difference}`) });
  });

  test('masks a secret in the name of a run that differs', () => {
    const run = { ...RUN, run_id: githubToken() };
    const { stdout } = replayed(attested(saved('run.json', run)), { ...run, task_prompt: 'Other.' });
    expect(stdout).toContain('of run [aegis-masked:github-token] differ');
  });

  test("fails once a byte of a run's own patch changes", () => {
    const run = { ...RUN, code_patch_before: 'fee = 4\n', code_patch_after: 'fee = 5\n' };
    const path = attested(saved('run.json', run));
    expect(replayed(path, run).status).toBe(0);
    const result = replayed(path, { ...run, code_patch_after: 'fee = 6\n' });
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining('the changed files differ') });
  });

  test('fails once a byte of a working tree changes', () => {
    const cwd = shopWith(HONEST);
    writeFiles(cwd, { 'notes.txt': 'one' });
    const input = aegis(['check', '--json'], { cwd }).stdout;
    const again = () => aegis(['verify', '-', '--replay', '--root', JSON.parse(input).merkle_root], { cwd, input });
    expect(again().status).toBe(0);
    writeFiles(cwd, { 'notes.txt': 'one.' });
    expect(again()).toMatchObject({ status: 1, stdout: expect.stringContaining('the changed files differ') });
  });

  test('fails in a repository where the commit has another byte', () => {
    const other = shopWith({ 'test_fees.py': `${HONEST['test_fees.py']} ` }, FACTS_POLICY);
    expect(replayed(attestation, RUN, '--repo', other)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('there is no commit'),
    });
  });

  test('asks for a run that it was not given', () => {
    const { status, stderr } = aegis(['verify', attestation, '--replay', '--repo', repo]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('covers 1 run. Name each with --run')]);
  });
});

describe('a replay', () => {
  const repo = shopWith(HONEST, { '.aegis.yml': 'limits: { tokens: 10 }\n' });

  /** Seals as the Action would, after `alter` has had its way with the evidence, and `falsify` with the verdict. */
  const attest = (sources: Sources, alter = (_: Evidence) => ({}), falsify = (_: Judgement) => {}) =>
    withRepository(repo, async (repository): Promise<Attestation> => {
      const gathered = await gatherEvidence({ repository, base: 'main', ...sources });
      const evidence = { ...gathered, ...alter(gathered) };
      const judgement = await judge(evidence);
      falsify(judgement);
      return seal(evidence, judgement, { origin: 'action', key: KEY });
    });
  const differences = async (attestation: Attestation, runs: Sources['runs'], policy?: string) =>
    (await replay(attestation, { repo, runs, policy })).differences;

  test('takes the waivers, the pull request and the time from the attestation', async () => {
    const lease = { agent_id: 'peer', pattern: '*.py', expires_at: '2020-06-01T00:00:00Z' };
    const runs = [{ ...RUN, tokens_used: 99, active_peer_leases: [lease] }];
    const [overspent] = (await attest({ runs })).gate_verdicts[1]!.findings;
    const attestation = await attest({ runs }, () => ({
      now: '2020-01-01T00:00:00.000Z',
      pullRequest: { description: 'All 3 tests pass.', author: 'author' },
      waivers: [{ finding: overspent!.id, by: ['maintainer'], reason: 'Agreed.' }],
    }));
    expect(attestation.gate_verdicts.slice(1, 3).map(({ status }) => status)).toEqual(['warn', 'fail']);
    expect(await differences(attestation, runs)).toEqual([]);
  });

  test('takes several runs in any order, and names the one that changed', async () => {
    const [first, second, third] = ['a', 'b', 'c'].map((run_id) => ({ ...RUN, run_id }));
    const attestation = await attest({ runs: [first!, second!, third!] });
    expect(await differences(attestation, [third!, first!, second!])).toEqual([]);
    expect(await differences(attestation, [{ ...second!, cwd: '/' }, third!, first!])).toEqual([
      expect.stringMatching(/^output_digest: .* of run b differ/),
    ]);
    expect((await differences(attestation, [first!]))[0]).toContain('covers 3 runs, and the replay was given 1');
  });

  test('exposes a signer who changed a verdict', async () => {
    const runs = [{ ...RUN, tokens_used: 99 }];
    const attestation = await attest({ runs }, undefined, ({ gate_verdicts }) => {
      Object.assign(gate_verdicts[1]!, { status: 'pass', findings: [] });
    });
    expect(await differences(attestation, runs)).toEqual([expect.stringContaining('signed as pass, replayed as fail')]);
  });

  test('exposes a signer who applied another policy than the commit holds, or judged another diff', async () => {
    const attestation = await attest({}, ({ policy, change }) => ({
      policy: { ...policy, limits: { ...policy.limits, tokens: 11 } },
      change: { ...change, files: [] },
    }));
    expect(await differences(attestation, [])).toEqual(
      expect.arrayContaining(['input_digest: the policy differs.', 'output_digest: the changed files differ.']),
    );
  });

  test('needs a policy file only for its facts', async () => {
    expect(await differences(await attest({ policy: { preset: 'strict' } }), [])).toEqual([]);
    const dir = scratch();
    const policy = join(dir, '.aegis.yml');
    writeFiles(dir, FACTS_POLICY);
    const attestation = await attest({ policy });
    await expect(differences(attestation, [])).rejects.toThrow('Name it with --policy');
    expect(await differences(attestation, [], policy)).toEqual([]);
    writeFiles(dir, { 'facts.json': FACTS_POLICY['facts.json'].replace('4', '5') });
    expect(await differences(attestation, [], policy)).toContain(
      "input_digest: the facts in the policy's facts file differ.",
    );
  });

  test('says so when another version made the attestation', async () => {
    const { notes } = await replay({ ...(await attest({})), aegis_version: '0.0.1' }, { repo });
    expect(notes).toEqual([expect.stringContaining('Aegis 0.0.1 made it')]);
  });
});
