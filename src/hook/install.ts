import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { delimiter, dirname, join, sep } from 'node:path';
import { AegisError } from '../errors.ts';
import { fileError, readText, writeWhole } from '../files.ts';
import { isRecord, parseJson } from '../json.ts';
import { asEntries, asText } from '../run/importers/fields.ts';
import { quoteWords } from '../syntax/shell/command.ts';
import { HOOK_AGENT_NAMES, HOOK_AGENTS } from './agents.ts';

const RUNS_THE_HOOK = /\baegis(?:\.cjs|\.cmd)?["']? +hook\b/;
const PORTABLE_COMMAND = 'aegis hook';

export interface Installation {
  path: string;
  changed: boolean;
  /** What the user must still do. */
  next?: string;
}

/** Adds the hook to an agent's settings in the repository at `dir`, and keeps all else in them. */
export async function installHook(name: string, dir: string, command = hookCommand()): Promise<Installation> {
  const agent = HOOK_AGENTS.find((candidate) => candidate.name === name);
  if (!agent) throw new AegisError(`There is no hook for "${name}". Name one of ${HOOK_AGENT_NAMES.join(', ')}.`);
  const path = join(dir, agent.settings);
  const text = existsSync(path) ? await readText(path) : '';
  const settings = text.trim() ? parseJson(text, path) : {};
  if (!isRecord(settings)) throw new AegisError(`${path}: should hold a JSON object. Correct it.`);
  const hooks = (settings.hooks ??= {});
  if (!isRecord(hooks)) throw new AegisError(`${path}: hooks should be an object. Correct it.`);

  let changed = false;
  for (const event of [agent.protocol.beforeTool, agent.protocol.endOfTurn]) {
    const groups = (hooks[event] ??= []);
    if (!Array.isArray(groups)) throw new AegisError(`${path}: hooks.${event} should be a list. Correct it.`);
    if (holdsTheHook(groups)) continue;
    groups.push({ hooks: [{ type: 'command', command: command + (agent.commandSuffix ?? '') }] });
    changed = true;
  }
  if (!changed) return { path, changed };

  await save(path, formattedLike(text, settings));
  const caveat =
    command === PORTABLE_COMMAND ? '' : ' `aegis` is not on PATH, so the hook names its path on this machine.';
  return { path, changed, next: agent.next + caveat };
}

const holdsTheHook = (groups: unknown[]): boolean =>
  asEntries(groups).some(({ hooks }) =>
    asEntries(hooks).some(({ command }) => RUNS_THE_HOOK.test(asText(command) ?? '')),
  );

/** npx and npm scripts put their own folders on PATH, which the agent will not have. */
function hookCommand(): string {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  if (folders.some((folder) => folder && existsSync(join(folder, 'aegis')))) return PORTABLE_COMMAND;
  return quoteWords(['node', (process.argv[1] ?? '').replaceAll(sep, '/'), 'hook']);
}

/** With the file's own indentation and line ends, so that its diff shows only the hook. */
function formattedLike(original: string, settings: object): string {
  const text = `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(original)?.[0] ?? 2)}\n`;
  return original.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

async function save(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeWhole(path, text);
  } catch (error) {
    throw fileError(path, error);
  }
}
