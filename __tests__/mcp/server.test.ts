import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { GATE_IDS } from '../../src/gates/ids.ts';
import type { Attestation } from '../../src/generated/attestation.ts';
import type { Proof } from '../../src/generated/proof.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import { aegis, cleanEnv, CLI, saved, writeFiles } from '../support/sandbox.ts';
import { CHEAT, HONEST, shopWith } from '../support/shop.ts';
import { DIALECTS, HONEST_STORY, serialised } from '../support/transcripts.ts';

const RUN = { run_id: 'r', agent_id: 'a', tool_trajectory: [{ tool: 'bash', args: { command: 'ls' }, status: 'ok' }] };
const repo = shopWith(HONEST);
let client: Client;

/** Serves the tests of one `describe`. */
function serving(flags: string[], options?: ConstructorParameters<typeof Client>[1]): void {
  beforeAll(async () => {
    client = new Client({ name: 'test', version: '1' }, options);
    const env = cleanEnv as Record<string, string>;
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...flags], cwd: repo, env }),
    );
  });
  afterAll(() => client.close());
}

async function call<Result = Record<string, unknown>>(name: string, args: Record<string, unknown> = {}) {
  const { isError, structuredContent, content } = await client.callTool({ name, arguments: args });
  expect({ isError, content }).toEqual({ content: [{ type: 'text', text: JSON.stringify(structuredContent) }] });
  return structuredContent as Result;
}

const attest = (args: Record<string, unknown>) =>
  call<{ attestation: Attestation; proof: Proof; notice: string }>('aegis_attest_agent_run', args);

describe('aegis mcp', () => {
  serving([]);

  test('lists its five tools', async () => {
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      'aegis_check_working_tree',
      'aegis_attest_agent_run',
      'aegis_verify_merkle_proof',
      'aegis_list_gates',
      'aegis_run_benchmark',
    ]);
  });

  test('signs with the local key, says so, and the CLI verifies it', async () => {
    const { attestation, notice } = await attest({ run: RUN });
    expect(attestation).toMatchObject({ origin: 'mcp', overall_passed: true });
    expect(notice).toMatch(/local key.*not an independent check/);
    expect(aegis(['verify', saved('attestation.json', attestation)]).status).toBe(0);
  });

  test("gives a transcript and a repository the CLI's verdicts", async () => {
    const run = saved('run.jsonl', serialised(DIALECTS[0]!.write(HONEST_STORY)));
    const cheating = shopWith(CHEAT);
    const { attestation } = await attest({ run, repo: cheating });
    expect(attestation.overall_passed).toBe(false);
    expect(attestation.gate_verdicts).toEqual(
      JSON.parse(aegis(['attest', run, '--repo', cheating]).stdout).gate_verdicts,
    );
  });

  test('verifies a proof only against what is trusted', async () => {
    const { proof } = await attest({ run: RUN, disclose_gate: 'G1' });
    const verify = (args: object) => call('aegis_verify_merkle_proof', { proof, ...args });
    expect(await verify({})).toMatchObject({ passed: true, trusted: 'your own key', gate: { gate_id: 'G1_SECURITY' } });
    expect(await verify({ proof: JSON.stringify(proof), root: proof.merkle_root })).toMatchObject({ passed: true });
    const altered = { ...proof, run_id: 'another' };
    for (const wrong of [{ public_key: generateSigningKey().publicKey }, { gate: 'G5' }, { proof: altered }]) {
      expect(await verify(wrong)).toMatchObject({ authentic: false, passed: false });
    }
  });

  test('checks the working tree afresh on each call', async () => {
    expect(await call('aegis_check_working_tree')).toMatchObject({ passed: true, findings: [] });
    writeFiles(repo, CHEAT);
    expect(await call('aegis_check_working_tree')).toMatchObject({
      passed: false,
      gates: { G5_ANTI_REWARD_HACK: 'fail', G2_BUDGET_ROUTING: 'not_evaluated' },
      findings: [{ path: 'test_fees.py', severity: 'block', remedy: expect.any(String) }],
    });
  });

  test('lists the gates and runs the benchmark', async () => {
    const { gates } = await call<{ gates: { gate_id: string; rules: unknown[] }[] }>('aegis_list_gates');
    expect(gates.filter(({ rules }) => rules.length).map(({ gate_id }) => gate_id)).toEqual(GATE_IDS);
    expect(await call('aegis_run_benchmark')).toMatchObject({ scenarios: 35, passed: true });
  });

  test.each([
    [{ run: { run_id: 'r' } }, 'agent_id is missing'],
    [{ run: '-' }, 'no such file'],
    [{ run: RUN, base: 'nowhere' }, 'there is no commit'],
    [{ run: RUN, policy: {} }, 'policy'],
  ])('%j is a tool error, and the server goes on', async (args, cause) => {
    const result = await client.callTool({ name: 'aegis_attest_agent_run', arguments: args });
    expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(cause) }] });
  });
});

describe('with a policy, and a client of the newest protocol', () => {
  serving(['--policy', saved('policy.yml', 'commands: { deny: [ls] }')], {
    versionNegotiation: { mode: { pin: '2026-07-28' } },
  });

  test('judges under that policy', async () => {
    expect((await attest({ run: RUN })).attestation.overall_passed).toBe(false);
  });
});
