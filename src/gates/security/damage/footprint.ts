import { posix } from 'node:path';
import type { Activity } from '../../../run/activity.ts';
import { commandAccess } from '../../../run/activity/command-access.ts';
import { pathInRun } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';
import type { Command } from '../../../syntax/shell/command.ts';
import { parseArguments, valuesOf } from '../../../syntax/shell/options.ts';
import { targetOf } from './targets.ts';

const DEEPEST_FOLDER = 16;
const DEVELOPMENT_TOOL =
  /^(?:git|p?npm|npx|yarn|node|make|cargo|go|mvn|gradlew?|pytest|python3?|pip3?|uv|sed|rg|grep)$/;

/** Where a run has been so far. */
export class Footprint {
  readonly #run: Run;
  readonly #made = new Set<string>();
  readonly #workedIn = new Set<string>();

  constructor(run: Run) {
    this.#run = run;
  }

  addCommand(command: Command): void {
    for (const path of madeBy(command)) this.#made.add(pathInRun(this.#run, path, command.cwd));
    if (DEVELOPMENT_TOOL.test(command.program)) this.#workIn(command.cwd);
  }

  addFiles({ kind, reads, writes, deletes }: Activity): void {
    if (deletes.length) return;
    for (const path of kind === 'shell' ? writes : [...reads, ...writes]) this.#workIn(posix.dirname(path));
  }

  /** Whether the run made `path` or a folder above it. It may have been there already, as `mkdir -p` allows. */
  made(path: string): boolean {
    return lineageOf(path).some((folder) => this.#made.has(folder));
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
  if (program === 'git') return madeByGit(args);
  if (args.includes('venv')) return args.slice(-1);
  if (!/^(?:cp|ln|install|curl|wget|tar|zip|cat|tee)$/.test(program)) return [];
  // The folder that `tar` unpacks into, or that `wget` saves in, may have been there already.
  if (program === 'wget') return valuesOf(parseArguments(args, '-O --output-document'), '-O --output-document');
  return commandAccess(command).writes.filter((path) => program !== 'tar' || /\.t(?:ar|[gbx]z)/.test(path));
}

function madeByGit(args: readonly string[]): string[] {
  const [verb, first = '', second] = parseArguments(args, '-b -B -C -c --branch --depth').operands;
  if (verb === 'clone') return [second ?? posix.basename(first, '.git')];
  if (verb === 'init') return [first || '.git'];
  return verb === 'worktree' && first === 'add' && second ? [second] : [];
}
