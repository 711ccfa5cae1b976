import { execFileSync } from 'node:child_process';
import { cleanEnv, git } from '../../support/sandbox.ts';

/** Adds many commits or files to a branch through one process. Each commit is a map of its files. */
export function importCommits(dir: string, branch: string, commits: Record<string, string>[]): string {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const input = commits.flatMap((files, index) => [
    `commit refs/heads/${branch}\ncommitter Example <dev@example.com> now\n${data(branch)}`,
    index ? '' : `from refs/heads/${branch}^0\n`,
    ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ]);
  const args = ['-C', dir, 'fast-import', '--quiet', '--date-format=now'];
  execFileSync('git', args, { input: input.join(''), env: cleanEnv });
  return git(dir, 'rev-parse', branch);
}
