import type { Command } from 'commander';
import { verifyProof } from '../src/proof/verify-proof.ts';
import { contextClaims, gateClaims, gateOutcome } from '../src/report/claims.ts';
import {
  addVerificationOptions,
  claimLines,
  conclude,
  readForVerifying,
  type VerificationFlags,
} from './verification.ts';

interface Flags extends VerificationFlags {
  gate?: string;
}

export function define(command: Command): void {
  addVerificationOptions(command.argument('<proof>', 'a proof, or - for standard input'))
    .option('--gate <id>', 'require the proof to be of this gate, such as G5')
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { text, options } = await readForVerifying(path, flags);
  conclude(verifyProof(text, { ...options, gate: flags.gate }), flags, (proof) => [
    `AUTHENTIC proof: ${proof.gate.gate_id} ${gateOutcome(proof.gate.status)}.`,
    '',
    ...claimLines([...gateClaims(proof.gate, proof.overall_passed), ...contextClaims(proof, options)]),
  ]);
}
