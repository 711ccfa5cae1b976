import { copyFile, mkdir, mkdtemp, realpath, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { AegisError } from '../../errors.ts';
import { Repository } from './repository.ts';
import { WHOLE_TREE } from './snapshot.ts';

/** `all` is the working tree with its untracked files. */
export type Uncommitted = 'staged' | 'all';

/**
 * Writes what is not yet committed as a tree, so that it is judged exactly as its commit would be.
 * The index and objects that this needs go to a temporary folder, which only the returned repository can see.
 */
export async function writeUncommitted(
  repository: Repository,
  which: Uncommitted,
  runFiles: readonly string[] = [],
): Promise<{ view: Repository; tree: string }> {
  const places = await repository.run([
    'rev-parse',
    '--is-inside-work-tree',
    '--git-path',
    'index',
    '--git-path',
    'objects',
  ]);
  const [inWorkTree, index = '', objects = ''] = places.split('\n');
  if (inWorkTree !== 'true') throw new AegisError(`${repository.dir}: has no working tree. Name a commit with --head.`);

  const scratch = await mkdtemp(join(tmpdir(), 'aegis-'));
  repository.onClose(() => rm(scratch, { recursive: true, force: true }));
  const env = { GIT_INDEX_FILE: join(scratch, 'index'), GIT_OBJECT_DIRECTORY: join(scratch, 'objects') };
  await mkdir(join(env.GIT_OBJECT_DIRECTORY, 'info'), { recursive: true });
  await writeFile(join(env.GIT_OBJECT_DIRECTORY, 'info', 'alternates'), `${resolve(repository.dir, objects)}\n`);
  await copyIndex(resolve(repository.dir, index), env.GIT_INDEX_FILE);

  const view = new Repository(repository.dir, env);
  repository.onClose(() => view.close());
  const settings = ['core.splitIndex=false', 'core.safecrlf=false', `core.hooksPath=${scratch}`].flatMap((setting) => [
    '-c',
    setting,
  ]);
  if (which === 'all') {
    const leftOut = (await untrackedAmong(view, runFiles)).map((path) => `:(top,literal,exclude)${path}`);
    await view.run([...settings, 'add', '--all', ...WHOLE_TREE, ...leftOut]);
  }
  return { view, tree: (await view.run([...settings, 'write-tree'])).trim() };
}

/** Those of `files` that lie untracked in the working tree, by their paths from its root. */
async function untrackedAmong(repository: Repository, files: readonly string[]): Promise<string[]> {
  if (!files.length) return [];
  const root = await realpath((await repository.run(['rev-parse', '--show-toplevel'])).replace(/\n$/, ''));
  // Whoever reads a file reports that it is missing.
  const places = await Promise.all(files.map((file) => realpath(file).catch(() => root)));
  const paths = places
    .map((place) => relative(root, place).replaceAll(sep, '/'))
    .filter((path) => path && !isAbsolute(path) && !/^\.\.(\/|$)/.test(path));
  if (!paths.length) return [];

  const options = ['-z', '--others', '--exclude-standard', '--full-name'];
  const found = await repository.run(['ls-files', ...options, '--', ...paths.map((path) => `:(top,literal)${path}`)]);
  return found.split('\0').filter((path) => paths.includes(path));
}

async function copyIndex(from: string, to: string): Promise<void> {
  // A repository has no index until something is staged.
  const original = await stat(from).catch(() => undefined);
  if (!original) return;
  await copyFile(from, to);
  // Git rereads files that are as new as the index. With a later time it would miss an edit made in that instant.
  await utimes(to, original.atime, Math.floor(original.mtimeMs / 1000));
}
