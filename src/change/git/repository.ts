import { AegisError } from '../../errors.ts';
import type { Snapshot } from '../change.ts';
import { type GitObject, ObjectReader } from './objects.ts';
import { type GitContext, gitError, NotARepositoryError, startGit } from './process.ts';
import { gitSnapshot } from './snapshot.ts';

export interface Commit {
  id: string;
  parents: string[];
  subject: string;
}

interface RunOptions {
  env?: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
  /** Exit statuses besides 0 that are an answer and not a failure. */
  accept?: readonly number[];
}

/** A git repository, bare or not. Close it when done. */
export class Repository {
  readonly #context: GitContext;
  readonly #cleanUps: (() => Promise<void>)[] = [];
  #objects?: ObjectReader;
  #closed = false;

  constructor(dir: string, env?: NodeJS.ProcessEnv) {
    this.#context = { dir, env };
  }

  get dir(): string {
    return this.#context.dir;
  }

  /** Runs git and returns all that it printed. */
  async run(args: readonly string[], { env, input, accept = [] }: RunOptions = {}): Promise<string> {
    const { child, ended } = startGit({ dir: this.dir, env: { ...this.#context.env, ...env } }, args);
    const output: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stdin.end(input);
    const { status, stderr } = await ended;
    if (status !== 0 && !accept.includes(status ?? -1)) throw gitError(this.#context, stderr);
    return Buffer.concat(output).toString();
  }

  /** The object that `name` resolves to, if any. `label` names it in errors. */
  readObject(name: string, label?: string): Promise<GitObject | undefined> {
    // Work that outlives a failed judgement must not start a reader that nothing will close.
    if (this.#closed) return Promise.reject(new Error('the repository is closed'));
    if (!this.#objects || this.#objects.failed) this.#objects = new ObjectReader(this.#context);
    return this.#objects.read(name, label);
  }

  async findCommit(ref: string): Promise<Commit | undefined> {
    const object = await this.readObject(`${ref}^{commit}`, ref);
    if (object?.type !== 'commit') return undefined;
    const [headers = '', message = ''] = object.bytes.toString().split('\n\n', 2);
    const parents = headers.split('\nauthor ', 1)[0]?.match(/(?<=^parent )[0-9a-f]+$/gm) ?? [];
    return { id: object.id, parents, subject: message.split('\n', 1)[0] ?? '' };
  }

  async resolveCommit(ref: string): Promise<Commit> {
    const commit = await this.findCommit(ref);
    if (commit) return commit;
    throw new AegisError(`${this.dir}: there is no commit "${ref}". Check its spelling, or fetch it first.`);
  }

  /** The files of a commit or a tree, named by its id. */
  snapshot(id: string): Snapshot {
    return gitSnapshot(this, id);
  }

  onClose(cleanUp: () => Promise<void>): void {
    this.#cleanUps.push(cleanUp);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#objects?.close();
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) await cleanUp();
  }
}

export async function withRepository<Result>(
  dir: string,
  work: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const repository = new Repository(dir);
  try {
    return await work(repository);
  } finally {
    await repository.close();
  }
}

export async function isRepository(dir: string): Promise<boolean> {
  try {
    await new Repository(dir).run(['rev-parse', '--git-dir']);
    return true;
  } catch (error) {
    if (error instanceof NotARepositoryError) return false;
    throw error;
  }
}
