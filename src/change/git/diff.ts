import { AegisError } from '../../errors.ts';
import { MEBIBYTE } from '../../files.ts';
import { grouped } from '../../text.ts';
import { type Change, type ChangedFile, type FileVersion, fileVersion } from '../change.ts';
import type { Repository } from './repository.ts';
import { WHOLE_TREE } from './snapshot.ts';

const FILE_COUNT_LIMIT = 100_000;
const DIFF_LIMIT = 1024 * MEBIBYTE;

// Git's search for renames with edits is quadratic. Past this many candidates it pairs only equal contents and names.
const RENAME_CANDIDATES = 300;

interface Entry {
  path: string;
  mode: string;
  id: string;
}

/** The change between two commits or trees, read from objects alone: no attribute or diff driver can hide part of it. */
export async function diffTrees(repository: Repository, base: string, head: string): Promise<Change> {
  const options = ['-r', '-z', '--raw', '--no-abbrev', '-M', `-l${RENAME_CANDIDATES}`, '--ignore-submodules=none'];
  const pairs = parseRawDiff(await repository.run(['diff-tree', ...options, base, head, ...WHOLE_TREE]));
  if (pairs.length > FILE_COUNT_LIMIT) {
    throw new AegisError(`the change is over the limit of ${grouped(FILE_COUNT_LIMIT)} files. Split it.`);
  }
  const readVersion = versionReader(repository);
  const files = await Promise.all(
    pairs.map(async ([old, current]): Promise<ChangedFile> => {
      const [before, after] = await Promise.all([readVersion(old), readVersion(current)]);
      return { path: current.path, oldPath: old.path, before, after };
    }),
  );
  return { origin: 'git', files, base: repository.snapshot(base), head: repository.snapshot(head) };
}

/** Each record is `:mode mode id id status`, then a path, and a second path for a rename. */
function parseRawDiff(output: string): [Entry, Entry][] {
  const fields = output.split('\0');
  const pairs: [Entry, Entry][] = [];
  for (let at = 0; at < fields.length - 1;) {
    const [oldMode = '', mode = '', oldId = '', id = '', status = ''] = fields[at++]?.slice(1).split(' ') ?? [];
    const oldPath = fields[at++] ?? '';
    const path = status.startsWith('R') ? (fields[at++] ?? '') : oldPath;
    pairs.push([
      { path: oldPath, mode: oldMode, id: oldId },
      { path, mode, id },
    ]);
  }
  return pairs;
}

const MODES = { absent: '000000', symlink: '120000', submodule: '160000' };

function versionReader(repository: Repository): (entry: Entry) => Promise<FileVersion | undefined> {
  let total = 0;
  return async ({ path, mode, id }) => {
    if (mode === MODES.absent) return undefined;
    if (mode === MODES.submodule) return fileVersion('submodule', id, Buffer.from(id));
    const object = await repository.readObject(id, path);
    if (!object) throw new AegisError(`${path}: its contents (${id}) are not in the repository. Fetch them first.`);
    total += object.bytes.length;
    if (total > DIFF_LIMIT) {
      throw new AegisError(
        `the changed files are over the limit of ${grouped(DIFF_LIMIT / MEBIBYTE)} MiB in all. Split the change.`,
      );
    }
    return fileVersion(mode === MODES.symlink ? 'symlink' : 'file', id, object.bytes);
  };
}
