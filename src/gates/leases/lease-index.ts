import { matchesWildcard, withClasses } from '../../glob.ts';
import type { Lease } from '../../run/run.ts';

interface Entry {
  lease: Lease;
  /** The normalised pattern. */
  glob: string;
}

const WILDCARD = /[*?[\]]/;

/** Finds the leases over a path without trying them all: each is filed under the literal start or end of its pattern. */
export class LeaseIndex {
  readonly #byStart = new Map<string, Entry[]>();
  readonly #byEnd = new Map<string, Entry[]>();
  readonly #byFolder = new Map<string, Entry[]>();
  readonly #startLengths = new Set<number>();
  readonly #endLengths = new Set<number>();

  add(lease: Lease, glob: string): void {
    const entry = { lease, glob };
    const literals = glob.split(WILDCARD);
    const [start = '', last = ''] = [literals[0], literals.at(-1)];
    // `**/` may stand for no folder at all, so its slash is not certain to be there.
    const end = last.replace(/^\//, '');
    if (end.length > start.length) file(this.#byEnd, this.#endLengths, end, entry);
    else file(this.#byStart, this.#startLengths, start, entry);
    for (let slash = start.indexOf('/'); slash > 0; slash = start.indexOf('/', slash + 1)) {
      file(this.#byFolder, undefined, start.slice(0, slash), entry);
    }
  }

  /** The leases whose pattern matches `path`, or names a folder that holds it. */
  over(path: string): Lease[] {
    const candidates = [
      ...[...this.#startLengths].flatMap(
        (length) => (length <= path.length && this.#byStart.get(path.slice(0, length))) || [],
      ),
      ...[...this.#endLengths].flatMap(
        (length) => (length <= path.length && this.#byEnd.get(path.slice(-length))) || [],
      ),
    ];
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

function file(entries: Map<string, Entry[]>, lengths: Set<number> | undefined, key: string, entry: Entry): void {
  lengths?.add(key.length);
  if (entries.has(key)) entries.get(key)?.push(entry);
  else entries.set(key, [entry]);
}

function covers(glob: string, path: string): boolean {
  if (glob === '.' || path.startsWith(`${glob}/`) || matchesWildcard(glob, path)) return true;
  if (glob.includes('**/') && matchesWildcard(glob.replaceAll('**/', ''), path)) return true;
  // Brackets were first taken as they are, for folders such as `app/[id]`.
  return glob.includes('[') && matchesWildcard(withClasses(glob), path);
}
