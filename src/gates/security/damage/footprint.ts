import { posix } from 'node:path';
import type { Activity } from '../../../run/activity.ts';
import { commandAccess } from '../../../run/activity/command-access.ts';
import { pathInRun } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';
import type { Command } from '../../../syntax/shell/command.ts';
import { parseArguments } from '../../../syntax/shell/options.ts';
import { targetOf } from './targets.ts';

const DEEPEST_FOLDER = 16;

/** Where a run has been so far. */
export class Footprint {
  readonly #run: Run;
  readonly #made = new Set<string>();
  readonly #workedIn = new Set<string>();

  constructor(run: Run) {
    this.#run = run;
  }

  add({ commands, kind, reads, writes, deletes }: Activity): void {
    for (const command of commands) {
      for (const path of madeBy(command)) this.#made.add(pathInRun(this.#run, path, command.cwd));
      if (/^(?:git|npm|make|cargo|go|pytest|python3?)$/.test(command.program)) this.#workIn(command.cwd);
    }
    if (kind !== 'shell' && !deletes.length)
      for (const path of [...reads, ...writes]) this.#workIn(posix.dirname(path));
  }

  /** Whether the run made `path` or a folder above it. `mkdir -p /etc` does not make that the run's own. */
  made(path: string): boolean {
    return lineageOf(path).some(
      (folder) => this.#made.has(folder) && (folder.split('/').length > 3 || targetOf(this.#run, folder) !== 'vital'),
    );
  }

  /** Whether `path` lies in a project that the run worked on. */
  workedNear(path: string): boolean {
    return lineageOf(path).some((folder) => this.#workedIn.has(folder) && targetOf(this.#run, folder) === 'outside');
  }

  #workIn(directory: string): void {
    if (!this.#workedIn.has(directory)) for (const folder of lineageOf(directory)) this.#workedIn.add(folder);
  }
}

/** A path and the folders above it. */
const lineageOf = (path: string): string[] =>
  path
    .split('/', DEEPEST_FOLDER)
    .map((_, depth, names) => names.slice(0, depth + 1).join('/'))
    .filter(Boolean);

/** The files and folders that a command brings into being, as it spells them. */
function madeBy(command: Command): readonly string[] {
  const { program, args } = command;
  if (program === 'mkdir') return parseArguments(args, '-m').operands;
  if (program === 'git') {
    const [verb, first = '', second] = parseArguments(args, '-b -B -C -c --branch --depth').operands;
    if (verb === 'clone') return [second ?? posix.basename(first, '.git')];
    return verb === 'init'
      ? [first, `${first || '.'}/.git`]
      : verb === 'worktree' && first === 'add' && second
        ? [second]
        : [];
  }
  if (args.includes('venv')) return args.slice(-1);
  return /^(?:cp|ln|install|curl|wget|tar|zip|cat|tee)$/.test(program) ? commandAccess(command).writes : [];
}
