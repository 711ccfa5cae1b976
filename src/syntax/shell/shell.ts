import type { Command, Expansion, FailureFate, Redirect } from './command.ts';
import { parseArguments } from './options.ts';
import { resolvePath } from './paths.ts';

/** The state of one shell process. A subshell starts with a copy. */
export interface Shell {
  cwd: string;
  /** Where `cd -` and `popd` lead. */
  previousCwd: string;
  errexit: boolean;
  pipefail: boolean;
  /** What becomes of this shell's own failure. */
  onExit: FailureFate;
  /** A trap makes it exit with success, whatever fails. */
  trapped?: boolean;
  /** Shared with its subshells, which errs towards knowing a value. */
  variables: Map<string, Expansion>;
}

/** What a piece of a script inherits from the constructs around it. */
export interface Context {
  shell: Shell;
  source: string;
  depth: number;
  /** What becomes of its failure, unless `set -e` ends the shell first. */
  failure: FailureFate;
  /** It is a condition or the left of `&&` or `||`, where `set -e` does not apply. */
  tested: boolean;
  unreachable?: boolean;
  /** It is the `! command` of an `if`, whose `failure` already allows for the `!`. */
  inverted?: boolean;
  /** The next statement passes on `PIPESTATUS`. */
  stagesChecked?: boolean;
  wrappers: readonly string[];
  remote: boolean;
  redirects: readonly Redirect[];
  input?: string;
  pipedFrom: readonly Command[];
  substituted: readonly Command[];
}

export const fateIn = ({ shell, tested, failure }: Context): FailureFate =>
  shell.trapped ? 'trap' : shell.errexit && !tested ? shell.onExit : failure;

/** The context inside a new process, whose failure meets `fate`. */
export const inSubshell = (context: Context, fate: FailureFate): Context => ({
  ...context,
  shell: { ...context.shell, onExit: fate },
  failure: fate,
  stagesChecked: false,
});

/** Applies the arguments of `set`, or those that a shell was started with. */
export function applySettings(shell: Shell, args: readonly string[]): void {
  args.forEach((arg, at) => {
    if (!/^[-+][a-zA-Z]+$/.test(arg)) return;
    const named = arg.endsWith('o') ? args[at + 1] : undefined;
    if (arg.includes('e') || named === 'errexit') shell.errexit = arg.startsWith('-');
    if (named === 'pipefail') shell.pipefail = arg.startsWith('-');
  });
}

// No file system has a longer path, and without a bound a chain of `cd` would cost its length squared.
const PATH_LIMIT = 4_096;

export const CHANGES_DIRECTORY = /^(?:cd|chdir|pushd|popd|set-location|push-location|pop-location)$/;

/** Applies what a builtin does to its shell. */
export function applyBuiltin(shell: Shell, { program, args }: Command): void {
  if (program === 'set') applySettings(shell, args);
  if (program === 'trap' && args.some((signal) => /^(?:EXIT|ERR|0)$/.test(signal))) {
    shell.trapped = /\bexit 0\W{0,4}$/.test(args[0] ?? '');
  }
  if (!CHANGES_DIRECTORY.test(program)) return;
  const [target = '~'] = parseArguments(args).operands.filter((operand) => operand !== '/d');
  const cwd = target === '-' || program.startsWith('pop') ? shell.previousCwd : resolvePath(shell.cwd, target);
  if (cwd.length <= PATH_LIMIT) [shell.previousCwd, shell.cwd] = [shell.cwd, cwd];
}

export function variableIn({ variables, cwd }: Shell, name: string): Expansion | undefined {
  const value = WELL_KNOWN.get(name) ?? (name === 'PWD' ? cwd : undefined);
  return variables.get(name) ?? (value === undefined ? undefined : { values: [value], sources: [] });
}

const WELL_KNOWN = new Map([
  ['HOME', '~'],
  ['USERPROFILE', '~'],
  ['TMPDIR', '/tmp'],
  ['TEMP', '/tmp'],
  ['IFS', ' '],
]);
