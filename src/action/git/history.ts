import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from '../../change/git/repository.ts';
import { AegisError } from '../../errors.ts';
import { fetchInto, type Remote, temporaryRepository } from './remote.ts';

export interface Branch {
  mergeBase: string;
  /** The commits that the head has and the base lacks, newest first. */
  commits: string[];
}

// The last is git's own way to say "all".
const DEPTHS = [64, 2_048, 2 ** 31 - 1];

const linesOf = (text: string): string[] => text.split('\n').filter(Boolean);

/** Where `head` left `base`, by a repository that holds the history between them. */
export async function branchIn(repository: Repository, base: string, head: string): Promise<Branch> {
  const [mergeBase, ...others] = await mergeBases(repository, base, head);
  if (!mergeBase) throw new AegisError('the pull request shares no history with its target. Rebase it.');
  // The diff from one of several merge bases can hide what the merge itself would change.
  if (others.length) {
    throw new AegisError('the pull request has several merge bases. Merge its target into it, or rebase it.');
  }
  return { mergeBase, commits: linesOf(await repository.run(['rev-list', '--topo-order', head, `^${base}`])) };
}

/** The same, fetching commits alone, and only as deep as it takes. */
export async function fetchBranch(remote: Remote, base: string, head: string): Promise<Branch> {
  const repository = await temporaryRepository(remote, head);
  for (const depth of DEPTHS) {
    await fetchInto(repository, remote, [base, head], ['--filter=tree:0', `--depth=${depth}`]);
    if (await isDeepEnough(repository, base, head)) break;
  }
  return branchIn(repository, base, head);
}

const mergeBases = async (repository: Repository, base: string, head: string): Promise<string[]> =>
  linesOf(await repository.run(['merge-base', '--all', base, head], { accept: [1] }));

/** A shallow history can show a wrong merge base, unless it holds the parents of all that only one side has. */
async function isDeepEnough(repository: Repository, base: string, head: string): Promise<boolean> {
  const cutOff = new Set(linesOf(await readFile(join(repository.dir, 'shallow'), 'utf8').catch(noneIfAbsent)));
  if (!cutOff.size) return true;
  const onOneSide = linesOf(await repository.run(['rev-list', `${base}...${head}`]));
  return !onOneSide.some((commit) => cutOff.has(commit)) && (await mergeBases(repository, base, head)).length === 1;
}

function noneIfAbsent(error: NodeJS.ErrnoException): string {
  if (error.code === 'ENOENT') return '';
  throw error;
}
