import { AegisError } from '../../errors.ts';
import { MEBIBYTE } from '../../files.ts';
import { type GitContext, gitError, type GitProcess, startGit } from './process.ts';

/** GitHub refuses a push with a larger file. */
export const FILE_LIMIT = 100 * MEBIBYTE;

export interface GitObject {
  id: string;
  type: string;
  bytes: Buffer;
}

interface Request {
  label: string;
  resolve(object: GitObject | undefined): void;
  reject(error: unknown): void;
}

const NEWLINE = 0x0a;
const HEADER = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)$/;

/** Reads objects through one `git cat-file --batch`, which is twenty times faster than a process for each. */
export class ObjectReader {
  readonly #git: GitProcess;
  readonly #waiting = new Map<number, Request>();
  #asked = 0;
  #answered = 0;
  #failure: unknown;
  #header = '';
  #body?: { object: GitObject; received: number };

  constructor(context: GitContext) {
    this.#git = startGit(context, ['cat-file', '--batch']);
    this.#git.child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    this.#git.ended.then(
      ({ stderr }) => this.#fail(gitError(context, stderr)),
      (error: unknown) => this.#fail(error),
    );
  }

  /** The object that `name` resolves to, if any. `label` names it in errors. */
  read(name: string, label = name): Promise<GitObject | undefined> {
    if (this.#failure) return Promise.reject(this.#failure);
    // Names are sent one to a line, so these would be read as other names.
    if (/[\0\r\n]/.test(name)) return Promise.resolve(undefined);
    const { stdin } = this.#git.child;
    stdin.cork();
    stdin.write(`${name}\n`);
    process.nextTick(() => stdin.uncork());
    return new Promise((resolve, reject) => this.#waiting.set(this.#asked++, { label, resolve, reject }));
  }

  async close(): Promise<void> {
    this.#git.child.stdin.end();
    await this.#git.ended.catch(() => undefined);
  }

  #receive(chunk: Buffer): void {
    let at = 0;
    while (at < chunk.length && !this.#failure)
      at = this.#body ? this.#receiveBody(this.#body, chunk, at) : this.#receiveHeader(chunk, at);
  }

  #receiveHeader(chunk: Buffer, at: number): number {
    const end = chunk.indexOf(NEWLINE, at);
    this.#header += chunk.toString('latin1', at, end < 0 ? undefined : end);
    if (end < 0) return chunk.length;
    const [, id, type, size] = HEADER.exec(this.#header) ?? [];
    this.#header = '';
    if (!id || !type) this.#answer(undefined);
    else if (Number(size) > FILE_LIMIT) this.#refuseOversized();
    else this.#body = { object: { id, type, bytes: Buffer.allocUnsafe(Number(size)) }, received: 0 };
    return end + 1;
  }

  #receiveBody(body: { object: GitObject; received: number }, chunk: Buffer, at: number): number {
    const { bytes } = body.object;
    const copied = chunk.copy(bytes, body.received, at);
    body.received += copied;
    // A newline follows each body.
    if (body.received < bytes.length || at + copied === chunk.length) return chunk.length;
    this.#body = undefined;
    this.#answer(body.object);
    return at + copied + 1;
  }

  #answer(object: GitObject | undefined): void {
    this.#waiting.get(this.#answered)?.resolve(object);
    this.#waiting.delete(this.#answered++);
  }

  #refuseOversized(): void {
    const label = this.#waiting.get(this.#answered)?.label;
    this.#fail(
      new AegisError(`${label}: is over the limit of ${FILE_LIMIT / MEBIBYTE} MiB for one file. Keep it in Git LFS.`),
    );
    this.#git.child.kill();
  }

  get failed(): boolean {
    return this.#failure !== undefined;
  }

  #fail(error: unknown): void {
    this.#failure ??= error;
    for (const request of this.#waiting.values()) request.reject(this.#failure);
    this.#waiting.clear();
  }
}
