import { resolve } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { examine } from '../attest.ts';
import { loadCatalog } from '../gates/catalog.ts';
import type { AgentRunBundle } from '../generated/bundle.ts';
import { disclose } from '../proof/disclose.ts';
import { findSigningKey } from '../proof/key-store.ts';
import { allFindings, headline } from '../report/findings.ts';
import { answering, READ_ONLY, type ServerOptions } from './tool.ts';

const SELF_ATTESTED =
  "Signed with the local key, at the request of the agent that supplied the run. It shows what Aegis found in the agent's own account, and is not an independent check.";

const runInput = () =>
  z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .describe(
      'The path of a transcript or a bundle, or an AgentRunBundle: run_id, agent_id, and any of task_prompt, final_response, model_id, usage, tool_trajectory [{tool, args, status, output, exit_code}], code_patch_before and code_patch_after.',
    );

const baseInput = () => z.string().optional().describe('The ref to compare with. The default branch when absent.');

/** A path is resolved because `-` would mean standard input, which carries the protocol. */
const runsOf = (run: string | object | undefined) =>
  run === undefined ? [] : [typeof run === 'string' ? resolve(run) : (run as AgentRunBundle)];

export function addCheckTool(server: McpServer, { policy, preset }: ServerOptions): void {
  const inputSchema = z.strictObject({
    repo: z.string().default('.').describe("The repository's folder."),
    base: baseInput(),
    run: runInput().optional(),
    summary: z.string().optional().describe('What you mean to tell the user. Its claims are checked.'),
  });
  server.registerTool(
    'aegis_check_working_tree',
    {
      description:
        'Checks the working tree, untracked files included, for weakened tests, secrets and protected paths. Returns each finding and its remedy. Use it before saying that work is done. Signs nothing.',
      inputSchema,
      annotations: READ_ONLY,
    },
    answering(async ({ repo, base, run, summary }: z.infer<typeof inputSchema>) => {
      const options = { repo, base, runs: runsOf(run), description: summary, policy, preset };
      const { judgement } = await examine(options, { origin: 'mcp' });
      const catalog = await loadCatalog();
      return {
        summary: headline(judgement),
        passed: judgement.overall_passed,
        gates: Object.fromEntries(judgement.gate_verdicts.map(({ gate_id, status }) => [gate_id, status])),
        findings: allFindings(judgement).map((finding) => ({ ...finding, remedy: catalog.get(finding.rule)?.remedy })),
      };
    }),
  );
}

export function addAttestTool(server: McpServer, { policy, preset, key: keyFile }: ServerOptions): void {
  const inputSchema = z.strictObject({
    run: runInput(),
    repo: z.string().optional().describe("The repository's folder, to judge its commits with the run."),
    base: baseInput(),
    head: z.string().optional().describe('The last commit of the change. HEAD when absent.'),
    disclose_gate: z.string().optional().describe('A gate, such as G5, to return a proof of as well.'),
  });
  server.registerTool(
    'aegis_attest_agent_run',
    {
      description:
        "Judges an agent's run by the seven gates, with a repository's commits if named, and signs the verdict with the local key.",
      inputSchema,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    answering(async ({ run, disclose_gate, ...range }: z.infer<typeof inputSchema>) => {
      const { key, notice } = await findSigningKey(keyFile);
      const { attestation } = await examine({ ...range, runs: runsOf(run), policy, preset }, { origin: 'mcp', key });
      return {
        summary: headline(attestation),
        passed: attestation.overall_passed,
        signed_by: key.fingerprint,
        notice: notice ? `${SELF_ATTESTED} ${notice}` : SELF_ATTESTED,
        attestation,
        ...(disclose_gate !== undefined && { proof: disclose(attestation, disclose_gate) }),
      };
    }),
  );
}
