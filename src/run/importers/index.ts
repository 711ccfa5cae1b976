import type { AgentRunBundle } from '../../generated/bundle.ts';
import { readEntries } from '../entries.ts';
import { atif } from './atif.ts';
import { claudeSession } from './claude/session.ts';
import { claudeStream } from './claude/stream.ts';
import { codexExec } from './codex/exec.ts';
import { codexRollout } from './codex/rollout.ts';
import { copilot } from './copilot.ts';
import type { Entry } from './fields.ts';
import { gemini } from './gemini.ts';
import type { Importer, Reader } from './importer.ts';
import { miniSweAgent } from './mini-swe-agent.ts';
import { openCode } from './opencode.ts';
import { openHandsV0 } from './openhands/v0.ts';
import { openHandsV1 } from './openhands/v1.ts';
import { Recording } from './recording.ts';
import { sweAgent } from './swe-agent.ts';

export const IMPORTERS: readonly Importer[] = [
  claudeSession,
  claudeStream,
  codexRollout,
  codexExec,
  copilot,
  gemini,
  openCode,
  sweAgent,
  miniSweAgent,
  openHandsV0,
  openHandsV1,
  atif,
];

/** A transcript whose format is known, part of the way through being read. */
export class Transcript {
  readonly #importer: Importer;
  readonly #recording = new Recording();
  readonly #reader: Reader;
  readonly #unreadableInSubagents: number[] = [];

  private constructor(importer: Importer) {
    this.#importer = importer;
    this.#reader = importer.open(this.#recording);
  }

  static opening(entry: Entry): Transcript | undefined {
    const importer = IMPORTERS.find(({ recognises }) => recognises(entry));
    return importer && new Transcript(importer);
  }

  static agents(): string[] {
    return [...new Set(IMPORTERS.map(({ title }) => title))];
  }

  /** False for an entry of another agent's format, which must not be lost in silence. */
  read(entry: Entry): boolean {
    const { recognises, agent } = this.#importer;
    if (!recognises(entry) && IMPORTERS.some((other) => other.agent !== agent && other.recognises(entry))) return false;
    this.#reader.read(entry);
    return true;
  }

  async addSubagentFiles(path: string): Promise<void> {
    const files = path === '-' ? [] : ((await this.#reader.subagentFiles?.(path)) ?? []);
    for (const file of files) {
      await readEntries(file, {
        entry: (entry) => this.#reader.read(entry),
        unreadable: (line) => this.#unreadableInSubagents.push(line),
      });
    }
    this.#recording.needsInterleaving = files.length > 0;
  }

  /** Undefined if nothing happened in it. */
  toBundle(unreadable: readonly number[]): AgentRunBundle | undefined {
    this.#reader.finish?.();
    const { format, agent } = this.#importer;
    return this.#recording.toBundle(format, agent, unreadable.concat(this.#unreadableInSubagents));
  }
}
