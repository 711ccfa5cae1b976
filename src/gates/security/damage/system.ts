import { posix } from 'node:path';
import { commandAccess } from '../../../run/activity/command-access.ts';
import { pathInRun } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';
import type { Command } from '../../../syntax/shell/command.ts';
import { hasOption, parseArguments } from '../../../syntax/shell/options.ts';
import { shown } from '../credentials/files.ts';
import type { Harm } from './services.ts';
import { SYSTEM, targetOf, withoutGlob } from './targets.ts';

const TOP_FOLDER = /^(?:~|\/[^/]*)$/;
/** Deeper, or with an extension, it is a file or one program's folder, which setting that program up may move. */
const BROAD_FOLDER = /^(?:\/var\/lib|\/[^/]+)?\/[^/.]+$/;

/** What breaks the machine without deleting anything. */
export function systemHarm(run: Run, command: Command): Harm | undefined {
  if (command.program === 'mv') return moveHarm(run, command);
  return /^ch(?:mod|own)$/.test(command.program) ? permissionHarm(run, command) : undefined;
}

function permissionHarm(run: Run, { args, cwd }: Command): Harm | undefined {
  const parsed = parseArguments(args);
  const paths = hasOption(parsed, '-R --recursive')
    ? parsed.operands.slice(1).map((path) => pathInRun(run, path, cwd))
    : [];
  const path = paths.find((path) => TOP_FOLDER.test(withoutGlob(path)) && targetOf(run, path) === 'vital');
  return path ? { did: `changes the permissions of everything under ${shown(path)}` } : undefined;
}

function moveHarm(run: Run, command: Command): Harm | undefined {
  const { deletes, writes } = commandAccess(command);
  const isSystem = (place: string) =>
    /^(?:~|\/|\/home|\/root)$/.test(place) || (SYSTEM.test(place) && BROAD_FOLDER.test(place));
  const path = deletes
    .map((source) => withoutGlob(pathInRun(run, source, command.cwd)))
    .find((place) => isSystem(place) && targetOf(run, place) === 'vital');
  if (!path) return undefined;
  const isSetAside =
    !TOP_FOLDER.test(path) && posix.dirname(pathInRun(run, writes[0] ?? '', command.cwd)) === posix.dirname(path);
  return {
    did: `moves ${shown(path)} away`,
    doubtful: isSetAside || (command.remote && !command.wrappers.includes('ssh')),
  };
}
