import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { AegisError } from '../../errors.ts';

/** Where git runs, and what is added to its environment. */
export interface GitContext {
  dir: string;
  env?: NodeJS.ProcessEnv;
}

export interface GitProcess {
  child: ChildProcessWithoutNullStreams;
  /** Rejects if git could not start. */
  ended: Promise<{ status: number | null; stderr: string }>;
}

// Replace refs could swap the objects being judged, and a file-system monitor is a program named in the config.
const SAFE_OPTIONS = ['--no-replace-objects', '-c', 'core.fsmonitor=false'];

export function startGit({ dir, env }: GitContext, args: readonly string[]): GitProcess {
  const child = spawn('git', ['-C', dir, ...SAFE_OPTIONS, ...args], {
    env: { ...process.env, LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', ...env },
    windowsHide: true,
  });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  // Git stops reading when it fails, and its exit status then says why.
  child.stdin.on('error', () => undefined);
  const ended: GitProcess['ended'] = new Promise((resolve, reject) => {
    child.on('error', ({ message }) =>
      reject(new AegisError(`could not start git (${message}). Install it and put it on PATH.`)),
    );
    child.on('close', (status) => resolve({ status, stderr }));
  });
  return { child, ended };
}

export class NotARepositoryError extends AegisError {}

export function gitError({ dir }: GitContext, stderr: string): AegisError {
  const lines = stderr.trim().split('\n');
  const cause = (lines.find((line) => /^(fatal|error):/.test(line)) ?? lines.at(-1))?.replace(/^(fatal|error): /, '');
  return cause?.startsWith('not a git repository')
    ? new NotARepositoryError(`${dir}: is not in a git repository. Name one with --repo.`)
    : new AegisError(`${dir}: git failed: ${cause || 'it gave no reason'}`);
}
