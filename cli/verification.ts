// What `verify` and `verify-proof` share.
import type { Command } from 'commander';
import { nameOfInput, readText } from '../src/files.ts';
import { findTrust } from '../src/proof/key-store.ts';
import type { Expectations } from '../src/proof/trust.ts';
import type { Verification, VerifyOptions } from '../src/proof/verification.ts';
import type { Claim } from '../src/report/claims.ts';
import { inertLine } from '../src/report/inert.ts';
import { exitWith, print, printJson } from './output.ts';

export interface VerificationFlags extends Expectations {
  pubkey?: string;
  root?: string;
  anyVerdict?: boolean;
  json?: boolean;
}

export function addVerificationOptions(command: Command): Command {
  return command
    .option('--pubkey <file>', 'the public keys to trust (default: AEGIS_PUBLIC_KEY, else your own key)')
    .option('--root <hex>', 'the Merkle root to trust')
    .option('--head <sha>', 'require this head commit')
    .option('--base <sha>', 'require this merge base')
    .option('--target-branch <name>', 'require this target branch')
    .option('--any-verdict', 'exit 0 if the document is authentic, whatever its verdict')
    .option('--json', 'print the result as JSON');
}

export async function readForVerifying(
  path: string,
  { pubkey, root, head, base, targetBranch }: VerificationFlags,
): Promise<{ text: string; options: VerifyOptions }> {
  const text = await readText(path);
  const trust = await findTrust({ pubkey, root });
  return { text, options: { ...trust, head, base, targetBranch, source: nameOfInput(path) } };
}

export const claimLines = (claims: readonly Claim[]): string[] =>
  claims.map(([label, value]) => `  ${label.padEnd(24)}${value}`);

/** Prints a result, with `describe` for the lines about an authentic document, and sets the exit status. */
export function conclude<Document>(
  result: Verification<Document>,
  { anyVerdict, json }: VerificationFlags,
  describe: (document: Document) => string[],
): void {
  if (json) printJson(result);
  else
    print(
      (result.authentic ? describe(result.document) : [`NOT VERIFIED. ${result.reason}`]).map(inertLine).join('\n'),
    );
  exitWith(anyVerdict ? result.authentic : result.passed);
}
