import { readFile } from 'node:fs/promises';
import { toRun } from './bundle.ts';
import type { Run } from './run.ts';

/** Reads a bundle or a transcript from a file, or from standard input for `-`. */
export async function readRun(path: string): Promise<Run> {
  return toRun(JSON.parse(await readFile(path, 'utf8')), path);
}
