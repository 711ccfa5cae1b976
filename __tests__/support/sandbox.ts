import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(PROJECT_ROOT, 'dist', 'aegis.cjs');

const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'aegis-test-')));
afterAll(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));

/** A new empty folder, removed after the test file. */
export const scratch = (): string => mkdtempSync(join(root, 'dir-'));

/** An environment with none of the user's keys, git settings or CI variables. */
export const cleanEnv: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(AEGIS_|GIT|INPUT_|ACTIONS_|RUNNER_|FORCE_COLOR)/.test(name)),
  ),
  XDG_CONFIG_HOME: scratch(),
  GIT_CONFIG_GLOBAL: join(root, 'no-gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Example',
  GIT_AUTHOR_EMAIL: 'dev@example.com',
  GIT_COMMITTER_NAME: 'Example',
  GIT_COMMITTER_EMAIL: 'dev@example.com',
};

/** Writes each file, or removes it for null. */
export function writeFiles(dir: string, files: Record<string, string | Uint8Array | null>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (content === null) rmSync(join(dir, path));
    else writeFileSync(join(dir, path), content);
  }
}

/** Saves a value as JSON, or a string as it is, and returns the path. */
export function saved(name: string, content: unknown): string {
  const dir = scratch();
  writeFiles(dir, { [name]: typeof content === 'string' ? content : JSON.stringify(content) });
  return join(dir, name);
}

export const git = (dir: string, ...args: string[]): string =>
  execFileSync('git', ['-C', dir, ...args], {
    env: cleanEnv,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1 << 28,
  }).trim();

export function newRepository(...initArgs: string[]): string {
  const dir = scratch();
  git(dir, 'init', '-qb', 'main', ...initArgs);
  return dir;
}

/** Commits the files and returns the commit's id. */
export function commit(dir: string, files: Parameters<typeof writeFiles>[1], message = 'Change'): string {
  writeFiles(dir, files);
  git(dir, 'add', '-Af');
  git(dir, 'commit', '-qm', message, '--allow-empty');
  return git(dir, 'rev-parse', 'HEAD');
}

/** Runs the built CLI. */
export function aegis(args: string[], { cwd = scratch(), input = '', env = {} } = {}) {
  const options = { cwd, input, env: { ...cleanEnv, ...env }, encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
  return { status, stdout, stderr };
}
