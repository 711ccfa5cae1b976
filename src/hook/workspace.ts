import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { findDefaultBranchTip } from '../change/git/range.ts';
import { type Repository, withRepository } from '../change/git/repository.ts';

/** Where the agent works. Outside a repository there is only a folder. */
export interface Workspace {
  root: string;
  repository?: Repository;
  /** The commit that holds the policy, and that the work is compared with. Absent before the first commit. */
  base?: string;
}

/** With no base named and no default branch to be found, the base is HEAD. */
export async function inWorkspace<Result>(
  cwd: string,
  baseRef: string | undefined,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const root = repositoryRoot(resolve(cwd));
  if (!root) return work({ root: cwd });
  return withRepository(root, async (repository) => {
    const base = baseRef
      ? await repository.resolveCommit(baseRef)
      : ((await findDefaultBranchTip(repository)) ?? (await repository.findCommit('HEAD')));
    return work({ root, repository, base: base?.id });
  });
}

/** Git would take another process to say, and would resolve links that the agent's own paths keep. */
function repositoryRoot(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryRoot(dirname(folder));
}
