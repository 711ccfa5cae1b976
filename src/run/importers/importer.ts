import type { Entry } from './fields.ts';
import type { Recording } from './recording.ts';

/** One transcript format. */
export interface Importer {
  /** The bundle's `transcript_format`. */
  format: string;
  /** The agent as its users know it. */
  title: string;
  /** The bundle's `agent_id`, unless the transcript gives one. */
  agent: string;
  /** Whether an entry can only be of this format. Those before the first that is recognised are passed over. */
  recognises(entry: Entry): boolean;
  open(recording: Recording): Reader;
}

export interface Reader {
  /** Takes the entries in order, and ignores those that it has no use for. */
  read(entry: Entry): void;
  /** The files that hold the subagents of the transcript at `path`. Their entries go to `read` next. */
  subagentFiles?(path: string): Promise<string[]>;
  finish?(): void;
}
