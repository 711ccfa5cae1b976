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

/** An object that is still arriving. One over the limit is passed over. */
interface Body {
  object?: GitObject;
  size: number;
  received: number;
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
  #body?: Body;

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
    if (this.#body) this.#git.child.kill();
    await this.#git.ended.catch(() => undefined);
  }

  #receive(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;) {
      at = this.#body ? this.#receiveBody(this.#body, chunk, at) : this.#receiveHeader(chunk, at);
    }
  }

  #receiveHeader(chunk: Buffer, at: number): number {
    const end = chunk.indexOf(NEWLINE, at);
    this.#header += chunk.toString('latin1', at, end < 0 ? undefined : end);
    if (end < 0) return chunk.length;
    const [, id, type, digits] = HEADER.exec(this.#header) ?? [];
    const size = Number(digits);
    this.#header = '';
    if (id && type && size <= FILE_LIMIT) {
      this.#body = { object: { id, type, bytes: Buffer.allocUnsafe(size) }, size, received: 0 };
    } else if (id) {
      this.#body = { size, received: 0 };
      const request = this.#nextRequest();
      request?.reject(
        new AegisError(
          `${request.label}: is over the limit of ${FILE_LIMIT / MEBIBYTE} MiB for one file. Keep it in Git LFS.`,
        ),
      );
    } else this.#nextRequest()?.resolve(undefined);
    return end + 1;
  }

  #receiveBody(body: Body, chunk: Buffer, at: number): number {
    // A newline follows each body.
    const length = Math.min(chunk.length - at, body.size + 1 - body.received);
    if (body.object) chunk.copy(body.object.bytes, body.received, at);
    body.received += length;
    if (body.received > body.size) {
      this.#body = undefined;
      if (body.object) this.#nextRequest()?.resolve(body.object);
    }
    return at + length;
  }

  #nextRequest(): Request | undefined {
    const request = this.#waiting.get(this.#answered);
    this.#waiting.delete(this.#answered++);
    return request;
  }

  #fail(error: unknown): void {
    this.#failure = error;
    for (const request of this.#waiting.values()) request.reject(error);
    this.#waiting.clear();
  }

  get failed(): boolean {
    return this.#failure !== undefined;
  }
}
