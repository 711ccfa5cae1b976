import { execSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { cleanEnv, commit, newRepository, PROJECT_ROOT, scratch, writeFiles } from './support/sandbox.ts';
import { CHEAT, shopWith } from './support/shop.ts';

const CONSUMER = `import { attest, type Attestation, disclose, importTranscript, renderMarkdown, verify, verifyProof } from 'aegis';

const attestation: Attestation = await attest({ runs: [{ run_id: 'r', agent_id: 'a', cost_usd: 1, budget_cap_usd: 2 }] });
const trust = { root: attestation.merkle_root };
const passed: boolean[] = [verify(attestation, trust).passed, verifyProof(disclose(attestation, 'G2'), trust).passed];
// @ts-expect-error A run needs its ids.
export const incomplete: Parameters<typeof attest>[0] = { runs: [{}] };
console.log(JSON.stringify([passed, typeof (await renderMarkdown(attestation)), typeof importTranscript]));
`;

const shell = (command: string, cwd: string) =>
  execSync(command, { cwd, env: cleanEnv, encoding: 'utf8', stdio: 'pipe' }).trim();

function tarball(): string {
  const dir = scratch();
  return join(dir, shell(`npm pack --silent --pack-destination "${dir}"`, PROJECT_ROOT));
}

function gitUrl(): string {
  const dir = newRepository();
  for (const path of ['package.json', '.gitattributes', 'dist', 'schemas'])
    cpSync(join(PROJECT_ROOT, path), join(dir, path), { recursive: true });
  commit(dir, {});
  return `git+${pathToFileURL(dir).href}`;
}

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])('installed from %s, the CLI judges and the library imports with its types', (_, source) => {
  const cwd = scratch();
  writeFiles(cwd, { 'package.json': '{"type": "module"}', 'consumer.ts': CONSUMER });
  shell(`npm install --offline --no-audit --no-fund "${source()}"`, cwd);

  const judged = spawnSync(`"${join(cwd, 'node_modules', '.bin', 'aegis')}" attest`, {
    cwd: shopWith(CHEAT),
    env: cleanEnv,
    encoding: 'utf8',
    shell: true,
  });
  expect([judged.status, JSON.parse(judged.stdout).gate_verdicts[4].status]).toEqual([1, 'fail']);

  const compiler = join(PROJECT_ROOT, 'node_modules/typescript/bin/tsc');
  const compiled = spawnSync(
    process.execPath,
    [compiler, '--strict', '--module', 'nodenext', '--target', 'es2025', 'consumer.ts'],
    { cwd, encoding: 'utf8' },
  );
  expect([compiled.stdout, compiled.status]).toEqual(['', 0]);
  expect(JSON.parse(shell('node consumer.js', cwd))).toEqual([[true, true], 'string', 'function']);
});
