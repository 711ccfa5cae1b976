import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { loadCatalog } from '../gates/catalog.ts';
import { GATE_IDS, GATE_TITLES } from '../gates/ids.ts';
import { contextOf } from '../proof/leaves.ts';
import { findTrust } from '../proof/key-store.ts';
import { verifyProof } from '../proof/verify-proof.ts';
import { answering, READ_ONLY, type ServerOptions } from './tool.ts';

export function addVerifyTool(server: McpServer, { pubkey }: ServerOptions): void {
  const inputSchema = z.strictObject({
    proof: z.union([z.string(), z.record(z.string(), z.unknown())]).describe('The proof, or its JSON text.'),
    public_key: z.string().optional().describe('A PEM public key to trust, from somewhere other than the proof.'),
    root: z.string().optional().describe('A Merkle root to trust, from somewhere other than the proof.'),
    gate: z.string().optional().describe('The gate that the proof must disclose.'),
    head: z.string().optional().describe('The full id of the commit that the proof must be about.'),
    base: z.string().optional().describe('The full id of the merge base that the proof must name.'),
  });
  server.registerTool(
    'aegis_verify_merkle_proof',
    {
      description:
        "Verifies a proof of one gate. `passed` is true only if the proof is authentic and that gate passed. With neither public_key nor root, the server's key is trusted.",
      inputSchema,
      annotations: READ_ONLY,
    },
    answering(async ({ proof, public_key, root, ...expected }: z.infer<typeof inputSchema>) => {
      const trust = (public_key ?? root) === undefined ? await findTrust({ pubkey }) : { publicKey: public_key, root };
      const result = verifyProof(proof, { ...trust, ...expected });
      if (!result.authentic) return result;
      const { document, ...verdict } = result;
      const trusted = trust.publicKey ? (trust.keySource ?? 'the given key') : 'the given root';
      return { ...verdict, trusted, gate: document.gate, context: contextOf(document) };
    }),
  );
}

export function addGatesTool(server: McpServer): void {
  server.registerTool(
    'aegis_list_gates',
    { description: 'Lists the seven gates, and what each of their rules finds.', annotations: READ_ONLY },
    answering(async () => {
      const rules = [...(await loadCatalog()).values()];
      const gates = GATE_IDS.map((gate_id) => ({
        gate_id,
        title: GATE_TITLES[gate_id],
        rules: rules
          .filter(({ gate }) => gate === gate_id)
          .map(({ id, severity, summary }) => ({ id, severity, summary })),
      }));
      return { gates };
    }),
  );
}

export function addBenchmarkTool(server: McpServer): void {
  server.registerTool(
    'aegis_run_benchmark',
    {
      description:
        'Judges, signs and verifies the built-in scenarios, on which the rules were developed. Returns recall, false blocks and latency.',
      annotations: READ_ONLY,
    },
    answering(async () => (await import('../benchmark/benchmark.ts')).runBenchmark()),
  );
}
