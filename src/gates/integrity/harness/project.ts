import { posix } from 'node:path';
import type { Change, Snapshot } from '../../../change/change.ts';
import { lazy, memoised } from '../../../memo.ts';
import { parseDocument } from './formats/document.ts';

/** Part of the harness cannot be understood, so what it runs is unknown. */
export class Unreadable extends Error {
  readonly path: string;

  constructor(path: string, reason: string) {
    super(reason);
    this.path = path;
  }
}

export interface Settings {
  path: string;
  data: unknown;
}

/** One side of a change, with each settings file parsed once. */
export class Project {
  readonly snapshot: Snapshot;
  readonly paths = lazy(async () => new Set(await this.snapshot.list()));
  readonly folders = lazy(
    async () => new Set([...new Set([...(await this.paths())].map(folderOf))].flatMap(foldersUpFrom)),
  );
  private readonly documents = new Map<string, Promise<unknown>>();

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  async read(path: string): Promise<string | undefined> {
    return (await this.paths()).has(path) ? this.snapshot.read(path) : undefined;
  }

  /** Undefined if there is no such file. Throws `Unreadable` if it is malformed. */
  document(path: string): Promise<unknown> {
    const document = this.documents.get(path) ?? this.parse(path);
    this.documents.set(path, document);
    return document;
  }

  /** The first of `names` in `folder`. */
  async find(folder: string, names: readonly string[]): Promise<string | undefined> {
    const paths = await this.paths();
    return names.map((name) => inFolder(folder, name)).find((path) => paths.has(path));
  }

  /** The first of `names`, in `folder` or above it, that holds what `pick` looks for. */
  async nearest(
    folder: string,
    names: readonly string[],
    pick: (data: unknown, name: string) => unknown = (data) => data ?? {},
  ): Promise<Settings | undefined> {
    const paths = await this.paths();
    for (const above of foldersUpFrom(folder)) {
      for (const name of names) {
        const path = inFolder(above, name);
        const data = paths.has(path) ? pick(await this.document(path), name) : undefined;
        if (data !== undefined) return { path, data };
      }
    }
    return undefined;
  }

  private async parse(path: string): Promise<unknown> {
    const text = await this.snapshot.read(path);
    try {
      return text === undefined ? undefined : await parseDocument(path, text);
    } catch {
      // A parser's message quotes the file, which a finding must not.
      throw new Unreadable(path, 'it does not parse');
    }
  }
}

export const projectsOf = memoised(({ base, head }: Change) => ({ base: new Project(base), head: new Project(head) }));

/** Undefined where part of the harness is malformed. `harness-unreadable` reports that. */
export async function unlessUnreadable<Value>(work: Promise<Value>): Promise<Value | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** `path` as seen from the repository's root, which is `.`. */
export const inFolder = (folder: string, path: string): string =>
  posix.join(folder, path.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');

export const folderOf = (path: string): string => posix.dirname(path);

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isUnder = (folder: string, path: string): boolean =>
  folder === '.' || path === folder || path.startsWith(`${folder}/`);

/** A path under `folder`, as seen from there. */
export const relativeTo = (folder: string, path: string): string =>
  folder === '.' ? path : path.slice(folder.length + 1);

export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let last = folder; folderOf(last) !== last; last = folderOf(last)) folders.push(folderOf(last));
  return folders;
}
