// Each call of the hook is a process of its own, so what a session has been told is kept in a file.
import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { readJson, writeWhole } from '../files.ts';
import { sha256Hex } from '../hash.ts';
import { asCount, asEntry, textsOf } from '../run/importers/fields.ts';

export interface Memory {
  /** The ids of the findings that the agent was sent back for. */
  sent: Set<string>;
  /** The ids of those that the user was told of. */
  shown: Set<string>;
  /** How many times in a row the turn has ended. */
  rounds: number;
}

/** Empty for a new session, and for a file that cannot be read. */
export async function recall(session: string): Promise<Memory> {
  const { sent, shown, rounds } = asEntry(await readJson(fileOf(session)).catch(() => undefined));
  return { sent: new Set(textsOf(sent)), shown: new Set(textsOf(shown)), rounds: asCount(rounds) ?? 0 };
}

/** False if it could not be kept, as in a sandbox with no writable home. */
export async function remember(session: string, { sent, shown, rounds }: Memory): Promise<boolean> {
  const file = fileOf(session);
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeWhole(file, JSON.stringify({ sent: [...sent], shown: [...shown], rounds }));
    return true;
  } catch {
    return false;
  }
}

function fileOf(session: string): string {
  const setting = process.env.XDG_STATE_HOME;
  const state = setting && isAbsolute(setting) ? setting : join(homedir(), '.local', 'state');
  return join(state, 'aegis', 'sessions', `${sha256Hex(session)}.json`);
}
