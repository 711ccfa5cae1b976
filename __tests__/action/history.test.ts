import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { fetchBranch } from '../../src/action/git/history.ts';
import { commit, git, newRepository, scratch } from '../support/sandbox.ts';
import { importCommits } from './stand-in/import-commits.ts';

const remoteOf = (dir: string) => ({ url: pathToFileURL(dir).href, token: 'unused', scratch: scratch() });

test('an older common commit that a shallow fetch meets first is not taken for the merge base', async () => {
  const dir = newRepository();
  const older = commit(dir, {}, 'Older');
  git(dir, 'checkout', '-qb', 'side');
  commit(dir, {}, 'Side');
  git(dir, 'checkout', '-q', 'main');
  const mergeBase = commit(dir, {}, 'Merge base');
  git(dir, 'branch', 'feature');
  importCommits(dir, 'main', Array(70).fill({}));
  // Through this merge `older` is two commits from the tip, and the merge base is 71.
  git(dir, 'merge', '-q', '--no-ff', '--no-edit', 'side');
  const head = importCommits(dir, 'feature', [{}]);

  const branch = await fetchBranch(remoteOf(dir), git(dir, 'rev-parse', 'main'), head);
  expect(branch).toEqual({ mergeBase, commits: [head] });
  expect(branch.mergeBase).not.toBe(older);
});

test('a SHA-256 repository is fetched as one', async () => {
  const dir = newRepository('--object-format=sha256');
  const [base, head] = [commit(dir, {}, 'Base'), commit(dir, {}, 'Head')];
  expect(await fetchBranch(remoteOf(dir), base, head)).toEqual({ mergeBase: base, commits: [head] });
});

test('a head with a history of its own is refused', async () => {
  const dir = newRepository();
  const base = commit(dir, {}, 'Base');
  git(dir, 'checkout', '-q', '--orphan', 'other');
  await expect(fetchBranch(remoteOf(dir), base, commit(dir, {}, 'Other'))).rejects.toThrow('shares no history');
});
