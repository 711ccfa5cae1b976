import { sha256Hex } from '../hash.ts';
import { holdsWord } from '../text.ts';
import { type Change, type ChangedFile, type FileVersion, fileVersion, type Snapshot } from './change.ts';

/** Each file's text, by path. */
export type Files = Record<string, string>;

/** The change between two sets of files. A moved file shows as one deleted and one added. */
export function changeBetween(before: Files, after: Files, origin: Change['origin'] = 'git'): Change {
  const [base, head] = [versionsOf(before), versionsOf(after)];
  const files = [...new Set([...base.keys(), ...head.keys()])]
    .sort()
    .map((path): ChangedFile => ({ path, oldPath: path, before: base.get(path), after: head.get(path) }))
    .filter((file) => file.before?.id !== file.after?.id);
  return { origin, files, base: snapshotOf(base), head: snapshotOf(head) };
}

function versionsOf(files: Files): Map<string, FileVersion> {
  return new Map(
    Object.entries(files).map(([path, text]) => {
      const bytes = Buffer.from(text);
      return [path, fileVersion('file', sha256Hex(bytes), bytes)];
    }),
  );
}

function snapshotOf(files: Map<string, FileVersion>): Snapshot {
  const paths = [...files.keys()].sort();
  return {
    read: async (path) => files.get(path)?.text,
    list: async () => paths,
    search: async (words) => paths.filter((path) => words.some((word) => holdsWord(files.get(path)?.text ?? '', word))),
  };
}
