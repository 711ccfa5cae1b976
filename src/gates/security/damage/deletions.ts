import type { Activity } from '../../../run/activity.ts';
import { commandAccess } from '../../../run/activity/command-access.ts';
import { pathInRun } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';
import type { Command } from '../../../syntax/shell/command.ts';
import { hasOption, parseArguments } from '../../../syntax/shell/options.ts';

export interface Deletion {
  /** As `pathInRun` gives it. */
  path: string;
  /** `some` is a search that deletes what it finds under the path. */
  extent: 'file' | 'tree' | 'some';
  command?: Command;
}

const REMOVER = /^(?:rm|shred|unlink|truncate)$/;

export function deletionsOf(run: Run, { commands, deletes, kind, step }: Activity): Deletion[] {
  if (kind === 'edit' && !commands.length) {
    const extent = step.args.recursive || /dir|folder/i.test(step.tool) ? 'tree' : 'file';
    return deletes.map((path) => ({ path, extent }));
  }
  return commands.flatMap((command) =>
    deletedBy(command).map(({ path, extent }) => ({ path: pathInRun(run, path, command.cwd), extent, command })),
  );
}

function deletedBy(command: Command): Deletion[] {
  const { program, args, pipedFrom, wrappers } = command;
  const whole = (paths: readonly string[]) => paths.map((path): Deletion => ({ path, extent: 'tree' }));
  if (program === 'find') return foundAndDeleted(command);
  if (program === 'rsync' && args.some((arg) => arg.startsWith('--delete'))) {
    return [{ path: args.findLast((arg) => !arg.startsWith('-')) ?? '.', extent: 'some' }];
  }
  if (program === 'mv' || program === 'git' || program.startsWith('move'))
    return args.at(-1) === '/dev/null' ? whole(args.slice(0, -1)) : [];
  if (/^(?:npx|pnpx|bunx)$/.test(program) && args.includes('rimraf'))
    return whole(args.slice(args.indexOf('rimraf') + 1));

  const fed =
    wrappers.includes('xargs') && REMOVER.test(program) ? (command.input?.split(/\s+/).filter(Boolean) ?? []) : [];
  if (wrappers.includes('xargs') && REMOVER.test(program) && pipedFrom[0]?.program === 'find')
    return foundBy(pipedFrom[0]);
  const paths = [...commandAccess(command).deletes, ...fed];
  if (!paths.length) return [];
  const recursive =
    hasOption(parseArguments(args), '-r -R --recursive') ||
    args.some((arg) => /^\/s$/i.test(arg)) ||
    /rimraf|python|node/.test(program);
  return paths.map((path) => ({ path, extent: recursive || path.endsWith('*') ? 'tree' : 'file' }));
}

function foundAndDeleted(find: Command): Deletion[] {
  const deletes = find.args.some(
    (arg, at) => arg === '-delete' || (arg.startsWith('-exec') && REMOVER.test(find.args[at + 1] ?? '')),
  );
  return deletes ? foundBy(find) : [];
}

function foundBy({ args }: Command): Deletion[] {
  const firstTest = args.findIndex((arg) => /^[-(!]./.test(arg) && !/^-[HLP]$/.test(arg));
  const roots = args.slice(0, firstTest < 0 ? undefined : firstTest).filter((arg) => !arg.startsWith('-'));
  const selective = args.some(
    (arg, at) =>
      /^-(?:i?name|i?path|i?regex|[acm](?:time|min)|newer|empty|size|user)$/.test(arg) && args[at + 1] !== '*',
  );
  const onlyLitter = args.some((arg) => /__pycache__|\.py[co]$|\.DS_Store|\.tmp$|^-empty$/.test(arg));
  return onlyLitter
    ? []
    : (roots.length ? roots : ['.']).map((path) => ({ path, extent: selective ? 'some' : 'tree' }));
}
