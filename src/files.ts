import { createReadStream } from 'node:fs';
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { AegisError, messageOf } from './errors.ts';
import { parseJson } from './json.ts';

export const MEBIBYTE = 1024 * 1024;
const DOCUMENT_LIMIT = 64 * MEBIBYTE;

const FAULTS: Record<string, string> = {
  ENOENT: 'no such file or folder. Check the path.',
  ENOTDIR: 'no such file or folder. Check the path.',
  EISDIR: 'is a folder. Name a file.',
  EACCES: 'permission denied. Check who may use it.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not UTF-8 text. Save it as UTF-8.',
};

export const nameOfInput = (path: string): string => (path === '-' ? 'standard input' : path);

/** A failure to read or write `path`, in words for its user. */
export function fileError(path: string, error: unknown): AegisError {
  if (error instanceof AegisError) return error;
  const fault = FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new AegisError(`${nameOfInput(path)}: ${fault}`, { cause: error });
}

/** The bytes of a file, or of standard input for `-`, refused once they pass `limit`. */
export async function* readChunks(path: string, limit: number): AsyncGenerator<Buffer> {
  try {
    if (path !== '-') checkSize(path, (await stat(path)).size, limit);
    let size = 0;
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path, { highWaterMark: MEBIBYTE })) {
      checkSize(path, (size += (chunk as Buffer).length), limit);
      yield chunk as Buffer;
    }
  } catch (error) {
    throw fileError(path, error);
  }
}

function checkSize(path: string, size: number, limit: number): void {
  if (size > limit) throw new AegisError(`${nameOfInput(path)}: is over the limit of ${limit / MEBIBYTE} MiB.`);
}

/** The text of a file, or of standard input for `-`, without its BOM. */
export async function readText(path: string, limit = DOCUMENT_LIMIT): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of readChunks(path, limit)) chunks.push(chunk);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    throw fileError(path, error);
  }
}

export const readJson = async (path: string): Promise<unknown> => parseJson(await readText(path), nameOfInput(path));

/** Refuses an output that is one of the inputs, under whatever name, since writing it would destroy that input. */
export async function refuseToOverwrite(out: string, inputs: readonly (string | undefined)[]): Promise<void> {
  const place = (path: string) => realpath(path).catch(() => undefined);
  const [target, ...sources] = await Promise.all([out, ...inputs.filter((path) => path !== undefined)].map(place));
  if (target && sources.includes(target)) throw new AegisError(`${out}: is also an input. Write to another file.`);
}

/** Writes a file whole or not at all. One that is there keeps its permissions, and a link to it stays a link. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  const target = existing?.isFile() ? await realpath(path) : path;
  const draft = `${target}.${crypto.randomUUID()}.tmp`;
  try {
    // A rename would replace a device or a pipe, such as /dev/null, with a plain file.
    if (existing && !existing.isFile()) return await writeFile(path, content);
    await writeFile(draft, content, { flag: 'wx', mode: existing?.mode });
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw fileError(path, error);
  }
}
