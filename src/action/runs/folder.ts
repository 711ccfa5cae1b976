import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AegisError } from '../../errors.ts';
import { MEBIBYTE } from '../../files.ts';

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export const RUN_COUNT_LIMIT = 100;
export const RUN_BYTES_LIMIT = 256 * MEBIBYTE;

export const tooLarge = (name: string): AegisError =>
  new AegisError(`${name}: takes the runs over the limit of ${RUN_BYTES_LIMIT / MEBIBYTE} MiB in all.`);

/** The temporary folder that fetched runs go to, within limits on their number and size. */
export class RunFolder {
  readonly paths: string[] = [];
  readonly #dir: string;
  #bytes = 0;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** `name` is untrusted. It survives only as a hint in messages, and cannot lead out of the folder. */
  async save(name: string, chunks: Chunks): Promise<void> {
    if (this.paths.length === RUN_COUNT_LIMIT) {
      throw new AegisError(`the pull request is over the limit of ${RUN_COUNT_LIMIT} runs. Supply fewer.`);
    }
    const path = join(this.#dir, `${this.paths.length + 1}-${name.replace(/[^\w.-]/g, '_').slice(-100)}`);
    await pipeline(this.#withinLimit(name, chunks), createWriteStream(path, { flags: 'wx' }));
    this.paths.push(path);
  }

  async *#withinLimit(name: string, chunks: Chunks): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      if ((this.#bytes += chunk.length) > RUN_BYTES_LIMIT) throw tooLarge(name);
      yield chunk;
    }
  }
}
