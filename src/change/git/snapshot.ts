import { posix } from 'node:path';
import { lazy } from '../../memo.ts';
import { decodeSource, type Snapshot } from '../change.ts';
import type { Repository } from './repository.ts';

/** The whole tree, even when git runs in a subfolder. */
export const WHOLE_TREE = ['--', ':/'];

export function gitSnapshot(repository: Repository, id: string): Snapshot {
  const blobIds = lazy(async () => {
    const listing = await repository.run(['ls-tree', '-rz', '--full-tree', id]);
    const blobs = [...listing.matchAll(/\d+ (\w+) (\w+)\t([^\0]+)\0/g)].filter(([, type]) => type === 'blob');
    return new Map(blobs.map(([, , blob = '', path = '']) => [path, blob]));
  });

  async function readText(path: string): Promise<string | undefined> {
    // Git takes these as relative to the working folder, and gives up when one leaves the repository.
    if (/^(\.\.?(\/|$)|\/)/.test(path)) return undefined;
    const name = /[\r\n]/.test(path) ? (await blobIds()).get(path) : `${id}:${path}`;
    const object = name ? await repository.readObject(name, path) : undefined;
    return object?.type === 'blob' ? decodeSource(object.bytes) : undefined;
  }

  const texts = new Map<string, Promise<string | undefined>>();
  return {
    read(path) {
      const text = texts.get(path) ?? readText(posix.normalize(path));
      texts.set(path, text);
      return text;
    },
    list: lazy(async () => [...(await blobIds()).keys()]),
    async search(words) {
      const patterns = words.filter((word) => /^[^\0\r\n]+$/.test(word));
      if (!patterns.length) return [];
      const options = ['-lwFz', '--text', '--full-name', '--no-color', '--no-recurse-submodules', '-f', '-'];
      const found = await repository.run(['grep', ...options, id, ...WHOLE_TREE], {
        input: patterns.join('\n'),
        accept: [1],
      });
      return found
        .split('\0')
        .slice(0, -1)
        .map((name) => name.slice(id.length + 1));
    },
  };
}
