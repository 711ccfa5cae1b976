import { join } from 'node:path';
import { Repository } from '../../change/git/repository.ts';
import { type Branch, branchIn, fetchBranch } from './history.ts';
import { fetchInto, type Remote, temporaryRepository } from './remote.ts';

/** Where the commits come from. Nothing is ever checked out. */
export interface ObjectSource {
  branch(base: string, head: string): Promise<Branch>;
  /** A repository with every file of these commits. The caller closes it. */
  open(commits: readonly string[]): Promise<Repository>;
}

/** The job's checkout if it has all of `commits` with their whole history, else the remote. */
export async function findObjects(remote: Remote, commits: readonly string[]): Promise<ObjectSource> {
  const dir = process.env.GITHUB_WORKSPACE;
  // Grafts would give commits other parents, so git is pointed at a file that does not exist.
  const checkout = dir && new Repository(dir, { GIT_GRAFT_FILE: join(remote.scratch, 'no-grafts') });
  if (checkout && (await holdsAll(checkout, commits))) {
    return { branch: (base, head) => branchIn(checkout, base, head), open: () => Promise.resolve(checkout) };
  }
  return { branch: (base, head) => fetchBranch(remote, base, head), open: (ids) => fetchCommits(remote, ids) };
}

async function holdsAll(checkout: Repository, commits: readonly string[]): Promise<boolean> {
  try {
    const [shallow, partial] = await Promise.all([
      checkout.run(['rev-parse', '--is-shallow-repository']),
      checkout.run(['config', '--get-regexp', String.raw`\.(promisor|partialclone)$`], { accept: [1] }),
    ]);
    if (shallow.trim() !== 'false' || partial) return false;
    await checkout.run(['rev-list', '--no-walk', ...commits, '--']);
    return true;
  } catch {
    // There is no checkout, or it lacks a commit.
    return false;
  }
}

/** Whole trees, since rules read unchanged files too, and a file that failed to arrive later would look absent. */
async function fetchCommits(remote: Remote, commits: readonly string[]): Promise<Repository> {
  const repository = await temporaryRepository(remote, commits[0] ?? '');
  await fetchInto(repository, remote, commits, ['--depth=1']);
  return repository;
}
