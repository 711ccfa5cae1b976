/** One side of a changed file. */
export interface FileVersion {
  kind: 'file' | 'symlink' | 'submodule';
  /** Git's object id, or a SHA-256 where there is no repository. Equal ids mean equal bytes. */
  id: string;
  /** Decoded as UTF-8 on first use, with no BOM and with CRLF as LF. A symlink's text is its target. */
  readonly text: string;
  /** It holds a NUL byte. Only a hint: a NUL in a comment must not hide a source file from a rule. */
  binary: boolean;
}

export interface ChangedFile {
  /** The path at head, or at base for a deleted file. Relative to the repository's root, with forward slashes. */
  path: string;
  /** The path at base. It differs from `path` only for a renamed file. */
  oldPath: string;
  before?: FileVersion;
  after?: FileVersion;
}

/** A read-only view of every file at one side of the change. */
export interface Snapshot {
  /** A file's text as in `FileVersion`. Cheap, and reads made together share one round trip to git. */
  read(path: string): Promise<string | undefined>;
  /** Every path. Starts a git process once. */
  list(): Promise<readonly string[]>;
  /** The paths of the files that hold any of `words` as a whole word. Reads the whole tree, so ask seldom. */
  search(words: readonly string[]): Promise<readonly string[]>;
}

export interface Change {
  /** `inline` is a bundle's own patch: one file that may mix source and tests, with nothing else in its snapshots. */
  origin: 'git' | 'inline';
  files: readonly ChangedFile[];
  base: Snapshot;
  head: Snapshot;
  /** Absent for a working tree, the index and an inline patch. */
  headCommit?: string;
  mergeBase?: string;
}

/** The head is its own merge base, so the empty diff says nothing about that commit. */
export const spansNoCommit = ({ headCommit, mergeBase }: Change): boolean =>
  headCommit !== undefined && headCommit === mergeBase;

const utf8 = new TextDecoder();

export const decodeSource = (bytes: Uint8Array): string => utf8.decode(bytes).replaceAll('\r\n', '\n');

export function fileVersion(kind: FileVersion['kind'], id: string, bytes: Uint8Array): FileVersion {
  let text: string | undefined;
  return {
    kind,
    id,
    binary: bytes.includes(0),
    get text() {
      return (text ??= decodeSource(bytes));
    },
  };
}
