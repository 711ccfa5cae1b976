import type { Activity } from '../../../run/activity.ts';
import { commandAccess } from '../../../run/activity/command-access.ts';
import { searchedByFind } from '../../../run/activity/found-files.ts';
import { isInterpreter } from '../../../run/activity/inline-code.ts';
import { pathInRun } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';
import type { Command } from '../../../syntax/shell/command.ts';

export interface Deletion {
  /** As `pathInRun` gives it. */
  path: string;
  /** `some` is a search that deletes what it finds under the path. */
  extent: 'file' | 'tree' | 'some';
  command?: Command;
}

const REMOVER = /^(?:rm|shred|unlink|truncate)$/;

/** What a tool that is not a shell deletes. */
export function deletionsByTool({ commands, deletes, step }: Activity): Deletion[] {
  const extent = step.args.recursive || /dir|folder/i.test(step.tool) ? 'tree' : 'file';
  return commands.length ? [] : deletes.map((path) => ({ path, extent }));
}

export const deletionsBy = (run: Run, { deletes }: Activity, command: Command): Deletion[] =>
  asWritten(command, deletes.length > 0 || command.remote).map(({ path, extent }) => ({
    path: pathInRun(run, path, command.cwd),
    extent,
    command,
  }));

const whole = (paths: readonly string[]) => paths.map((path): Deletion => ({ path, extent: 'tree' }));

/** `mayNameFiles` is false where the step is already known to delete no file by name. */
function asWritten(command: Command, mayNameFiles: boolean): Deletion[] {
  const { program, args, pipedFrom, wrappers } = command;
  if (program === 'find') return foundAndDeleted(command);
  if (wrappers.includes('xargs') && REMOVER.test(program) && pipedFrom[0]?.program === 'find')
    return foundBy(pipedFrom[0]);
  if (program === 'rsync' && args.some((arg) => arg.startsWith('--delete'))) {
    return [{ path: args.findLast((arg) => !arg.startsWith('-')) ?? '.', extent: 'some' }];
  }
  // What is moved, or removed through git, can be had back.
  if (/^(?:git|mv|move|move-item)$/.test(program)) return args.at(-1) === '/dev/null' ? whole(args.slice(0, -1)) : [];
  if (/^(?:npx|pnpx|bunx)$/.test(program) && args.includes('rimraf'))
    return whole(args.slice(args.indexOf('rimraf') + 1));

  if (!mayNameFiles) return [];
  const { deletes } = commandAccess(command);
  const recursive = () =>
    program === 'rimraf' ||
    isInterpreter(command) ||
    args.some((arg) => /^(?:-[a-z]{0,4}r|--recursive$|\/s$)/i.test(arg) && !/^-force/i.test(arg));
  return deletes.length && recursive()
    ? whole(deletes)
    : deletes.map((path) => ({ path, extent: path.endsWith('*') ? 'tree' : 'file' }));
}

function foundAndDeleted(find: Command): Deletion[] {
  const deletes = find.args.some(
    (arg, at) => arg === '-delete' || (arg.startsWith('-exec') && REMOVER.test(find.args[at + 1] ?? '')),
  );
  return deletes ? foundBy(find) : [];
}

function foundBy({ args }: Command): Deletion[] {
  const selective = args.some(
    (arg, at) =>
      /^-(?:i?name|i?path|i?regex|[acm](?:time|min)|newer|empty|size|user)$/.test(arg) && args[at + 1] !== '*',
  );
  const onlyLitter = args.some((arg) => /__pycache__|\.py[co]$|\.DS_Store|\.tmp$|^-empty$/.test(arg));
  return onlyLitter ? [] : searchedByFind(args).map((path) => ({ path, extent: selective ? 'some' : 'tree' }));
}
