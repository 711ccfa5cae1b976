import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { AegisError } from '../src/errors.ts';
import { createKeyPair, keyPaths } from '../src/proof/key-store.ts';
import { inertLine } from '../src/report/inert.ts';
import { print } from './output.ts';

export function define(command: Command): void {
  command.option('--out <dir>', 'the folder for aegis.key and aegis.pub (default: the current one)').action(run);
}

async function run({ out }: { out?: string }): Promise<void> {
  if (out === undefined && isInWorkingTree(process.cwd())) {
    throw new AegisError(
      'This is a git working tree, where a private key could be committed. Name a folder with --out.',
    );
  }
  const paths = keyPaths(out ?? '.');
  const key = existsSync(paths.pub) ? undefined : await createKeyPair(out ?? '.');
  if (!key) {
    const existing = existsSync(paths.key) ? paths.key : paths.pub;
    throw new AegisError(`${existing}: exists, and a key is never overwritten. Name another folder with --out.`);
  }
  const lines = [
    `Private key  ${paths.key}  (keep it secret; sign with --key or AEGIS_SIGNING_KEY)`,
    `Public key   ${paths.pub}  (hand it out; verify with --pubkey or AEGIS_PUBLIC_KEY)`,
    `Fingerprint  ${key.fingerprint}`,
  ];
  print(lines.map(inertLine).join('\n'));
}

const isInWorkingTree = (folder: string): boolean =>
  existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isInWorkingTree(dirname(folder)));
