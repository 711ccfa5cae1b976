import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { type Range, readRange } from '../../src/change/git/range.ts';
import { withRepository } from '../../src/change/git/repository.ts';
import { commit, git, newRepository, scratch, writeFiles } from '../support/sandbox.ts';

const onPosix = process.platform === 'win32' ? test.skip : test;

/** Each changed file as [old path, path, text before, text after]. */
const changed = (dir: string, range: Range) =>
  withRepository(dir, async (repository) => {
    const { change } = await readRange(repository, range);
    return change.files.map(({ oldPath, path, before, after }) => [oldPath, path, before?.text, after?.text]);
  });

const LONG = Array.from({ length: 30 }, (_, index) => `line ${index}\n`).join('');

describe('a range of commits', () => {
  test.each(['sha1', 'sha256'])('gives added, edited, deleted and renamed files with %s ids', async (format) => {
    const dir = newRepository(`--object-format=${format}`);
    const base = commit(dir, { 'edited.txt': 'a\n', 'gone.txt': 'b\n', 'old.txt': LONG, 'same.txt': 'c\n' });
    commit(dir, { 'added.txt': '', 'edited.txt': 'A\n', 'gone.txt': null, 'old.txt': null, 'new.txt': `${LONG}x\n` });
    expect(await changed(dir, { base })).toEqual([
      ['added.txt', 'added.txt', undefined, ''],
      ['edited.txt', 'edited.txt', 'a\n', 'A\n'],
      ['gone.txt', 'gone.txt', 'b\n', undefined],
      ['old.txt', 'new.txt', LONG, `${LONG}x\n`],
    ]);
  });

  test('starts at the merge base with the default branch', async () => {
    const dir = newRepository();
    commit(dir, { 'a.txt': '1\n' });
    git(dir, 'branch', 'topic');
    commit(dir, { 'on-main.txt': 'x\n' });
    git(dir, 'checkout', '-q', 'topic');
    commit(dir, { 'a.txt': '2\n' });
    expect(await changed(dir, {})).toEqual([['a.txt', 'a.txt', '1\n', '2\n']]);
  });

  test('is the same from a subfolder and from a bare clone, whatever attributes and replace refs say', async () => {
    const dir = newRepository();
    const base = commit(dir, { 'a.py': '1\n', 'sub/b.txt': 'b\n', '.gitattributes': '*.py -diff export-ignore\n' });
    const head = commit(dir, { 'a.py': '2\n' });
    const bare = scratch();
    git(dir, 'clone', '-q', '--bare', '.', bare);
    git(dir, 'replace', git(dir, 'rev-parse', `${head}:a.py`), git(dir, 'rev-parse', `${base}:a.py`));
    for (const place of [dir, join(dir, 'sub'), bare]) {
      expect(await changed(place, { base, head })).toEqual([['a.py', 'a.py', '1\n', '2\n']]);
      const found = await withRepository(place, (repository) => {
        const files = repository.snapshot(head);
        return Promise.all([
          files.list(),
          files.search(['2', 'absent']),
          files.read('sub/../a.py'),
          files.read('../a.py'),
          files.read('sub'),
        ]);
      });
      expect(found).toEqual([['.gitattributes', 'a.py', 'sub/b.txt'], ['a.py'], '2\n', undefined, undefined]);
    }
  });

  test('drops a BOM, reads CRLF as LF, and keeps a large file whole', async () => {
    const dir = newRepository();
    const base = commit(dir, {});
    const large = LONG.repeat(5_000);
    commit(dir, { 'a b/é 文.txt': '\ufeffx\r\ny\r\n', 'large.txt': large, 'z.txt': 'z' });
    expect((await changed(dir, { base })).map(([, path, , text]) => [path, text])).toEqual([
      ['a b/é 文.txt', 'x\ny\n'],
      ['large.txt', large],
      ['z.txt', 'z'],
    ]);
  });

  onPosix('reads symlinks, submodules, binary files and odd names without following them', async () => {
    const dir = newRepository();
    const base = commit(dir, {});
    symlinkSync('../outside', join(dir, 'link'));
    commit(dir, { 'new\nline:"x".txt': 'odd', 'image.bin': Uint8Array.of(1, 0, 255) });
    git(dir, 'update-index', '--add', '--cacheinfo', `160000,${base},module`);
    git(dir, 'commit', '-qm', 'Change');
    await withRepository(dir, async (repository) => {
      const { change } = await readRange(repository, { base });
      expect(change.files.map(({ path, after }) => [path, after?.kind, after?.binary])).toEqual([
        ['image.bin', 'file', true],
        ['link', 'symlink', false],
        ['module', 'submodule', false],
        ['new\nline:"x".txt', 'file', false],
      ]);
      expect(await Promise.all(['new\nline:"x".txt', 'link', 'module'].map(change.head.read))).toEqual([
        'odd',
        '../outside',
        undefined,
      ]);
    });
  });

  test('refuses a file past the limit, and still reads the next', async () => {
    const dir = newRepository();
    const base = commit(dir, {});
    const head = commit(dir, { 'huge.py': Buffer.alloc(100 * 1024 * 1024 + 1, ' '), 'small.py': 'x' });
    await withRepository(dir, async (repository) => {
      await expect(readRange(repository, { base })).rejects.toThrow('huge.py: is over the limit of 100 MiB');
      expect(await repository.snapshot(head).read('small.py')).toBe('x');
    });
  });

  test('refuses criss-cross merges, where one merge base would hide a deletion', async () => {
    const dir = newRepository();
    const root = commit(dir, {});
    const withTest = commit(dir, { 'test_a.py': 'assert f()' });
    git(dir, 'checkout', '-qb', 'topic', root);
    const other = commit(dir, { 'b.txt': '1' });
    git(dir, 'merge', '-q', '--no-edit', withTest);
    commit(dir, { 'test_a.py': null });
    git(dir, 'checkout', '-q', 'main');
    git(dir, 'merge', '-q', '--no-edit', other);
    await expect(changed(dir, { base: 'main', head: 'topic' })).rejects.toThrow('several merge bases');
  });

  test('names the cause when it cannot be read', async () => {
    const dir = newRepository();
    commit(dir, { 'a.txt': '1' });
    await expect(changed(dir, { base: 'mian' })).rejects.toThrow('there is no commit "mian"');
    await expect(changed(dir, { base: '--output=x' })).rejects.toThrow('there is no commit "--output=x"');
    await expect(changed(scratch(), { base: 'main' })).rejects.toThrow('is not in a git repository');
    git(dir, 'checkout', '-q', '--orphan', 'other');
    commit(dir, { 'b.txt': '1' }, 'Unrelated');
    await expect(changed(dir, {})).rejects.toThrow('share no history');
  });
});

describe('uncommitted work', () => {
  function edited(): string {
    const dir = newRepository();
    commit(dir, { '.gitignore': 'ignored.txt\n', 'staged.txt': '1', 'unstaged.txt': '1' });
    writeFiles(dir, { 'staged.txt': '2', 'unstaged.txt': '2', 'untracked.txt': 'new', 'ignored.txt': 'x' });
    git(dir, 'add', 'staged.txt');
    return dir;
  }

  test('is the working tree with untracked files, and leaves the repository as it was', async () => {
    const dir = edited();
    const state = () => [
      git(dir, 'status', '--porcelain'),
      readdirSync(join(dir, '.git/objects'), { recursive: true }),
    ];
    const before = state();
    expect((await changed(dir, { uncommitted: 'all' })).map(([path]) => path)).toEqual([
      'staged.txt',
      'unstaged.txt',
      'untracked.txt',
    ]);
    expect(state()).toEqual(before);
  });

  test('can be the index alone', async () => {
    expect(await changed(edited(), { uncommitted: 'staged' })).toEqual([['staged.txt', 'staged.txt', '1', '2']]);
  });

  test('is everything before the first commit', async () => {
    const dir = newRepository();
    writeFiles(dir, { 'a.txt': '1' });
    expect(await changed(dir, { uncommitted: 'all' })).toEqual([['a.txt', 'a.txt', undefined, '1']]);
  });
});
