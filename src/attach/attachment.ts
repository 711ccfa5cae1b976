import { homedir } from 'node:os';
import { FILE_LIMIT } from '../change/git/objects.ts';
import type { Repository } from '../change/git/repository.ts';
import { AegisError } from '../errors.ts';
import { MEBIBYTE, nameOfInput } from '../files.ts';
import type { AgentRunBundle } from '../generated/bundle.ts';
import { importTranscript } from '../run/read.ts';
import { withoutHomePaths } from './anonymise.ts';
import { RUN_FILE, runRef } from './ref.ts';

/** A run as it will be shared. */
export interface Attachment {
  ref: string;
  bundle: AgentRunBundle;
  /** Exactly what is pushed. */
  text: string;
}

// The commit only carries the file, so it needs none of the user's identity.
const COMMITTER = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Aegis'],
    [`GIT_${role}_EMAIL`, 'aegis@invalid'],
  ]),
);

export async function prepareAttachment(path: string, commit: string): Promise<Attachment> {
  const text = `${withoutHomePaths(JSON.stringify(await importTranscript(path), null, 1), homedir())}\n`;
  if (Buffer.byteLength(text) > FILE_LIMIT) {
    throw new AegisError(
      `${nameOfInput(path)}: is over GitHub's limit of ${FILE_LIMIT / MEBIBYTE} MiB for a file. Upload it as an artifact.`,
    );
  }
  const bundle = JSON.parse(text) as AgentRunBundle;
  return { ref: runRef(commit, bundle.run_id), bundle, text };
}

/** Pushes a commit with no parents and this one file. No branch, tag, index or local ref is touched. */
export async function pushAttachment(repository: Repository, remote: string, { ref, text }: Attachment): Promise<void> {
  const write = async (args: string[], input: string) => (await repository.run(args, { input, env: COMMITTER })).trim();
  const blob = await write(['hash-object', '-w', '--stdin'], text);
  const tree = await write(['mktree'], `100644 blob ${blob}\t${RUN_FILE}\n`);
  const commit = await write(['commit-tree', '--no-gpg-sign', tree], 'Attach an agent run\n');
  const onlyThisRef = ['--no-follow-tags', '--recurse-submodules=no'];
  const env = { GIT_TERMINAL_PROMPT: process.stdin.isTTY ? '1' : '0' };
  await repository.run(['push', '--quiet', ...onlyThisRef, '--', remote, `+${commit}:${ref}`], { env });
}

/** The remote's address for showing, without any password in it. */
export async function addressOf(repository: Repository, remote: string): Promise<string> {
  const urls = (await repository.run(['remote', 'get-url', '--push', '--all', '--', remote], { accept: [2] })).trim();
  if (!urls) throw new AegisError(`${repository.dir}: has no remote "${remote}". Name one with --remote.`);
  return urls.replace(/(?<=:\/\/)[^/\n]*@/g, '').replaceAll('\n', ' and ');
}
