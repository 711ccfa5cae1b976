import { AegisError } from '../../errors.ts';
import type { Change } from '../change.ts';
import { diffTrees } from './diff.ts';
import type { Commit, Repository } from './repository.ts';
import type { Uncommitted } from './uncommitted.ts';

export interface Range {
  /** The default branch when absent, or HEAD for staged changes. */
  base?: string;
  /** HEAD when absent. */
  head?: string;
  /** The merge base's id, from a caller that knows it where the repository is too shallow to tell. */
  mergeBase?: string;
  /** Judges what is not yet committed as well, on top of HEAD. */
  uncommitted?: Uncommitted;
  /** The files that the runs were read from. While untracked, they are evidence and no part of the change. */
  runFiles?: readonly string[];
}

export interface RangeChange {
  change: Change;
  /** The tip of the base ref. Absent before a repository's first commit. */
  baseTip?: string;
}

const DEFAULT_BRANCHES = [
  'remotes/origin/HEAD',
  'remotes/origin/main',
  'remotes/origin/master',
  'heads/main',
  'heads/master',
  'heads/trunk',
];

/** The change from the merge base of two refs to the head. */
export async function readRange(repository: Repository, range: Range): Promise<RangeChange> {
  const { base, head = 'HEAD', uncommitted, runFiles } = range;
  const baseRef = base ?? (uncommitted === 'staged' ? 'HEAD' : undefined);
  if (uncommitted && !base && !(await repository.findCommit('HEAD'))) {
    return { change: await diffUncommitted(repository, await emptyTree(repository), uncommitted, runFiles) };
  }
  const [baseTip, headTip] = await Promise.all([
    baseRef === undefined ? defaultBranchTip(repository) : repository.resolveCommit(baseRef),
    repository.resolveCommit(head),
  ]);
  const mergeBase = range.mergeBase ?? (await findMergeBase(repository, baseTip, headTip));
  const change = uncommitted
    ? { ...(await diffUncommitted(repository, mergeBase, uncommitted, runFiles)), mergeBase }
    : { ...(await diffTrees(repository, mergeBase, headTip.id)), mergeBase, headCommit: headTip.id };
  return { change, baseTip: baseTip.id };
}

/** The id of the tree with no files, which depends on the repository's hash function. */
export async function emptyTree(repository: Repository): Promise<string> {
  return (await repository.run(['hash-object', '-t', 'tree', '--stdin'])).trim();
}

async function diffUncommitted(
  repository: Repository,
  base: string,
  which: Uncommitted,
  runFiles?: readonly string[],
): Promise<Change> {
  const { writeUncommitted } = await import('./uncommitted.ts');
  const { view, tree } = await writeUncommitted(repository, which, runFiles);
  return diffTrees(view, base, tree);
}

const defaultBranchTips = (repository: Repository): Promise<(Commit | undefined)[]> =>
  Promise.all(DEFAULT_BRANCHES.map((branch) => repository.findCommit(`refs/${branch}`)));

export async function findDefaultBranchTip(repository: Repository): Promise<Commit | undefined> {
  return (await defaultBranchTips(repository)).find(Boolean);
}

/** The name of the default branch, else of the current one. */
export async function defaultBranchName(repository: Repository): Promise<string> {
  const tips = await defaultBranchTips(repository);
  const branch = DEFAULT_BRANCHES.find((_, index) => tips[index]);
  const ref = branch ? `refs/${branch}` : 'HEAD';
  const target = await repository.run(['symbolic-ref', '--quiet', ref], { accept: [1] });
  return (target.trim() || ref).replace(/^refs\/(?:remotes\/origin|heads)\//, '').replace(/^HEAD$/, 'main');
}

async function defaultBranchTip(repository: Repository): Promise<Commit> {
  const tip = await findDefaultBranchTip(repository);
  if (!tip) throw new AegisError(`${repository.dir}: cannot tell which branch is the default. Name it with --base.`);
  return tip;
}

async function findMergeBase(repository: Repository, base: Commit, head: Commit): Promise<string> {
  if (base.id === head.id || head.parents.includes(base.id)) return base.id;
  const found = await repository.run(['merge-base', '--all', base.id, head.id], { accept: [1] });
  const [mergeBase, another] = found.split('\n');
  if (mergeBase && !another) return mergeBase;
  // After criss-cross merges, the diff from either merge base can hide part of what the real merge would do.
  const cause = another
    ? 'have several merge bases. Merge the base into the branch, or rebase it.'
    : 'share no history. If the clone is shallow, run: git fetch --unshallow';
  throw new AegisError(`${repository.dir}: ${base.id.slice(0, 10)} and ${head.id.slice(0, 10)} ${cause}`);
}
