/** What becomes of a command's failure: the script fails with it, or the named construct hides it. */
export type FailureFate =
  | 'propagates'
  /** `tests || true` */
  | 'or'
  /** `tests | tail`, without `pipefail` */
  | 'pipe'
  /** `tests; echo done`, without `set -e` */
  | 'sequence'
  /** `tests &` */
  | 'background'
  /** `! tests` */
  | 'negated'
  /** `if tests; then …`, where no branch fails in its place */
  | 'condition'
  /** `trap 'exit 0' EXIT; tests` */
  | 'trap'
  /** `echo $(tests)` */
  | 'substitution';

export interface Redirect {
  mode: 'read' | 'write' | 'append';
  /** As written: resolve it against the command's `cwd`. */
  path: string;
}

/** One simple command. What the script does not determine, such as `$TARGET`, stays as written; `$HOME` is `~`. */
export interface Command {
  /** In lower case, without its folder or `.exe`. Empty for a bare assignment or redirect. */
  program: string;
  /** The program as written, such as `./gradlew`. */
  name: string;
  args: readonly string[];
  /** What it was run through, outermost first: `sudo`, `timeout`, `bash`, `xargs`. */
  wrappers: readonly string[];
  /** The variables set in front of it, or by it if it is an assignment or `export`. */
  env: ReadonlyMap<string, string>;
  /** Where it runs: absolute, under `~`, under an unknown `$VARIABLE`, or relative to where the script started. */
  cwd: string;
  /** It runs in a container or on another machine, so its paths are not this one's. */
  remote: boolean;
  redirects: readonly Redirect[];
  /** Its standard input, where the script spells that out: a heredoc, a here-string or a piped `echo`. */
  input?: string;
  /** The commands of the pipeline's previous stage, and of its next one. */
  pipedFrom: readonly Command[];
  pipedInto: readonly Command[];
  /** The commands whose output is in its arguments or input, through `$(…)`, `<(…)` or a variable. */
  substituted: readonly Command[];
  failure: FailureFate;
  /** It cannot run: it follows an `exit`, or is in a dead branch or a function that nothing calls. */
  unreachable: boolean;
  /** Its source. */
  text: string;
}

export interface Script {
  /** In the order that they start. Every branch is listed, and the body of a loop or a function once. */
  commands: readonly Command[];
  /** The working directory at its end. */
  cwd: string;
  /** It nests or expands past the limits, so some commands are missing. */
  incomplete: boolean;
}

/** A word, or a variable: a list of values, since a loop's variable and `{a,b}` stand for several. */
export interface Expansion {
  values: readonly string[];
  /** The commands whose output it holds. */
  sources: readonly Command[];
}

export interface ShellOptions {
  cwd?: string;
  /** The variables that earlier scripts set in the same shell. This one's are added. */
  variables?: Map<string, Expansion>;
  /** `set -e` and `set -o pipefail` at the start, as a CI runner sets them. */
  errexit?: boolean;
  pipefail?: boolean;
  /** PowerShell and cmd are read as far as they resemble a POSIX shell. */
  dialect?: 'posix' | 'windows';
}

export const programOf = (name: string): string =>
  name
    .slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$/, '');

/** An argument vector as a command line that parses back to it. */
export const quoteWords = (words: readonly string[]): string =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
