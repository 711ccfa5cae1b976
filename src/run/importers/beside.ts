import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** Whether an id from a transcript can go in a path without leading out of its folder. */
export const isPlainName = (name: string | undefined): name is string => name !== undefined && /^[\w-]+$/.test(name);

/** The regular files in a folder that may not exist, in a fixed order. Links are not followed. */
export async function filesIn(folder: string, wanted: (name: string) => boolean, depth = 0): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR' || error.code === 'ENAMETOOLONG') return [];
    throw error;
  });
  const found = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth ? filesIn(path, wanted, depth - 1) : [];
    return entry.isFile() && wanted(entry.name) ? [path] : [];
  });
  return (await Promise.all(found)).flat().sort();
}
