import type { Command } from 'commander';
import { nameOfInput, readText, refuseToOverwrite, writeWhole } from '../src/files.ts';
import { disclose } from '../src/proof/disclose.ts';
import { inertJson, printJson } from './output.ts';

interface Flags {
  gate: string;
  out?: string;
}

export function define(command: Command): void {
  command
    .argument('<attestation>', 'an attestation, or - for standard input')
    .requiredOption('--gate <id>', 'the gate to disclose, such as G5_ANTI_REWARD_HACK or G5')
    .option('--out <file>', 'write the proof here, not to standard output')
    .action(run);
}

async function run(path: string, { gate, out }: Flags): Promise<void> {
  if (out) await refuseToOverwrite(out, [path]);
  const proof = disclose(await readText(path), gate, nameOfInput(path));
  if (out === undefined) printJson(proof);
  else await writeWhole(out, `${inertJson(proof, 2)}\n`);
}
