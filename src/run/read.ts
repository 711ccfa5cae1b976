import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { AegisError } from '../errors.ts';
import { fileError, nameOfInput } from '../files.ts';
import type { AgentRunBundle } from '../generated/bundle.ts';
import { toRun } from './bundle.ts';
import { type EntrySink, readEntries } from './entries.ts';
import type { Entry } from './importers/fields.ts';
import { Transcript } from './importers/index.ts';
import type { Run } from './run.ts';

const BUNDLE_FIELDS = ['run_id', 'agent_id', 'task_prompt', 'final_response', 'tool_trajectory', 'code_patch_after'];

/** Reads a bundle or a transcript from a file, or from standard input for `-`. */
export async function readRun(path: string): Promise<Run> {
  return toRun(await readBundle(path), nameOfInput(path));
}

/** A transcript as an AgentRunBundle, with its secrets masked. */
export async function importTranscript(path: string): Promise<AgentRunBundle> {
  const bundle = await readBundle(path);
  toRun(bundle, nameOfInput(path));
  const { maskSecrets } = await import('./mask.ts');
  return maskSecrets(bundle as AgentRunBundle);
}

async function readBundle(path: string): Promise<unknown> {
  const content = new Content(nameOfInput(path));
  try {
    for (const file of await filesAt(path)) await readEntries(file, content);
    await content.transcript?.addSubagentFiles(path);
    return content.toBundle();
  } catch (error) {
    throw fileError(path, error);
  }
}

/** OpenHands keeps a conversation as a folder, with a file for each event. */
async function filesAt(path: string): Promise<string[]> {
  if (path === '-' || !(await stat(path)).isDirectory()) return [path];
  const names = await readdir(path);
  if (names.includes('events')) return filesAt(join(path, 'events'));
  const numberOf = (name: string) => Number(/^event-(\d+)-.*\.json$/.exec(name)?.[1]);
  const events = names.filter((name) => numberOf(name) >= 0).sort((a, b) => numberOf(a) - numberOf(b));
  return events.length ? events.map((name) => join(path, name)) : [path];
}

/** Tells from a file's entries whether it is a bundle or a transcript, and of which format. */
class Content implements EntrySink {
  transcript?: Transcript;
  readonly #source: string;
  readonly #unreadable: number[] = [];
  #bundle?: Entry;
  /** A bundle's steps are in the file, so reading it as a transcript would lose them. */
  #holdsSteps = false;
  #entries = 0;
  #explainSyntax?: () => void;

  constructor(source: string) {
    this.#source = source;
  }

  entry(entry: Entry, line: number): void {
    this.#entries++;
    const hasIds = 'run_id' in entry && 'agent_id' in entry;
    if (!hasIds) this.transcript ??= Transcript.opening(entry);
    if (!this.transcript && BUNDLE_FIELDS.some((field) => field in entry)) this.#bundle = entry;
    else if (this.transcript?.read(entry) === false) this.unreadable(line);
    this.#holdsSteps ||= hasIds && 'tool_trajectory' in entry;
  }

  unreadable(line: number): void {
    if (this.#unreadable.at(-1) !== line) this.#unreadable.push(line);
  }

  brokenDocument(explain: () => void): void {
    this.#explainSyntax = explain;
  }

  toBundle(): unknown {
    if (this.transcript && !this.#holdsSteps)
      return this.transcript.toBundle(this.#unreadable) ?? this.#refuse('records no prompt, call or reply.');
    if (this.#bundle && this.#entries === 1 && !this.#unreadable.length) return this.#bundle;
    this.#explainSyntax?.();
    if (this.#bundle || this.#holdsSteps)
      this.#refuse('holds more than a bundle. Save the bundle alone in a file, with no comments.');
    this.#refuse(`is neither an AgentRunBundle nor a transcript from ${Transcript.agents().join(', ')}.`);
  }

  #refuse(fault: string): never {
    throw new AegisError(`${this.#source}: ${fault}`);
  }
}
