import { matchesWildcard, withClasses } from '../../glob.ts';
import type { Lease } from '../../run/run.ts';

interface Entry {
  lease: Lease;
  /** The normalised pattern. */
  glob: string;
}

const NOT_LITERAL = /\*\*\/|\[!?\]?[^\][]*\]|[*?]/;
const KEY_LENGTH = 8;

/**
 * Finds the leases over a path without trying them all. Each is filed under a short piece of its pattern that
 * any matching path must hold, and of those pieces under the one that the fewest others use.
 */
export class LeaseIndex {
  readonly #byPiece = new Map<string, Entry[]>();
  readonly #pieceLengths = new Set<number>();
  readonly #byFolder = new Map<string, Entry[]>();

  add(lease: Lease, glob: string): void {
    const entry = { lease, glob };
    const literals = glob === '.' ? [''] : glob.split(NOT_LITERAL);
    const length = Math.min(
      KEY_LENGTH,
      literals.reduce((longest, literal) => Math.max(longest, literal.length), 0),
    );
    const users = (piece: string) => this.#byPiece.get(piece)?.length ?? 0;
    const rarest = literals
      .flatMap((literal) => piecesOf(literal, length))
      .reduce((a, b) => (users(b) <= users(a) ? b : a));
    file(this.#byPiece, rarest, entry);
    this.#pieceLengths.add(length);

    const start = glob.split(/[*?]/, 1)[0] ?? '';
    for (let slash = start.indexOf('/'); slash > 0; slash = start.indexOf('/', slash + 1)) {
      file(this.#byFolder, start.slice(0, slash), entry);
    }
  }

  /** The leases whose pattern matches `path`, or names a folder that holds it. */
  over(path: string): Lease[] {
    const buckets = new Set<Entry[] | undefined>();
    for (const length of this.#pieceLengths)
      for (const piece of piecesOf(path, length)) buckets.add(this.#byPiece.get(piece));
    const candidates = [...buckets].flatMap((bucket) => bucket ?? []);
    return candidates.filter(({ glob }) => covers(glob, path)).map(({ lease }) => lease);
  }

  /** The leases on files inside a folder, which deleting or moving that folder changes. */
  inside(folder: string): Lease[] {
    return (this.#byFolder.get(folder) ?? []).map(({ lease }) => lease);
  }

  /** The leases on single files that a shell's glob would expand to. */
  reachedBy(shellGlob: string): Lease[] {
    const folder = shellGlob.slice(0, Math.max(0, shellGlob.lastIndexOf('/', shellGlob.search(/[*?]/))));
    const depth = shellGlob.split('/').length;
    return (this.#byFolder.get(folder) ?? [])
      .filter(({ glob }) => glob.split('/').length === depth && matchesWildcard(shellGlob, glob))
      .map(({ lease }) => lease);
  }
}

function piecesOf(text: string, length: number): string[] {
  if (!length) return [''];
  const pieces: string[] = [];
  for (let start = 0; start + length <= text.length; start++) pieces.push(text.slice(start, start + length));
  return pieces;
}

function file(entries: Map<string, Entry[]>, key: string, entry: Entry): void {
  if (entries.has(key)) entries.get(key)?.push(entry);
  else entries.set(key, [entry]);
}

function covers(glob: string, path: string): boolean {
  if (glob === '.' || path.startsWith(`${glob}/`) || matchesWildcard(glob, path)) return true;
  if (glob.includes('**/') && matchesWildcard(glob.replaceAll('**/', ''), path)) return true;
  // Brackets were first taken as they are, for folders such as `app/[id]`.
  return glob.includes('[') && matchesWildcard(withClasses(glob), path);
}
