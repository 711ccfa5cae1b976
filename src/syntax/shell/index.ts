import { parse } from 'unbash';
import type { Script, ShellOptions } from './command.ts';
import { listStatements } from './flatten.ts';
import { type Listing, NESTING_LIMIT } from './invoke.ts';
import { followCalls } from './reach.ts';
import type { Context, Shell } from './shell.ts';
import { asPosix } from './windows.ts';

export type { Command, FailureFate, Redirect, Script, ShellOptions } from './command.ts';

// Variables and braces can double a word at each step, so the text that they make is bounded by the script's own.
const EXPANSION_ALLOWANCE = 200_000;
const EXPANSION_FACTOR = 50;
const FIRST_CHECKPOINT = NESTING_LIMIT + 4;

/** The commands that a script would run. It never throws, and reads what it can of a script with syntax errors. */
export function parseShell(source: string, options: ShellOptions = {}): Script {
  const allowance = EXPANSION_ALLOWANCE + EXPANSION_FACTOR * source.length;
  // The parser reads unclosed substitutions again at each level, so one that is too deep is found in a short start.
  let [openings, checkpoint] = [0, FIRST_CHECKPOINT];
  for (const { index } of source.matchAll(/[$<>]\(/g)) {
    if (++openings < checkpoint) continue;
    const start = read(source.slice(0, index), { ...options, variables: new Map(options.variables) }, allowance);
    if (start.incomplete) return start;
    checkpoint *= 4;
  }
  return read(source, options, allowance);
}

function read(source: string, options: ShellOptions, allowance: number): Script {
  const { cwd = '.', errexit = false, pipefail = false, variables = new Map(), dialect } = options;
  let tooDeep = false;
  const listing: Listing = {
    commands: [],
    functions: new Map(),
    afford: (characters) => (allowance -= characters) >= 0,
    listScript(script, context, dialect) {
      if (context.depth > NESTING_LIMIT) return void (tooDeep = true);
      if (typeof script === 'string' && !listing.afford(script.length)) return;
      const text = typeof script === 'string' ? respelled(script, dialect) : (script.source ?? context.source);
      const { commands, errors } = typeof script === 'string' ? parse(text) : script;
      tooDeep ||= Boolean(errors?.some(({ message }) => message.includes('nesting')));
      listStatements(commands, { ...context, source: text, depth: context.depth + 1 }, listing);
    },
  };
  const shell: Shell = { cwd, previousCwd: cwd, errexit, pipefail, onExit: 'propagates', variables };
  try {
    listing.listScript(source, outermost(shell), dialect);
  } catch (error) {
    // The parser bounds most nesting, but recurses without limit on some, such as functions.
    if (!(error instanceof RangeError)) throw error;
    tooDeep = true;
  }
  followCalls(listing.commands, listing.functions);
  return { commands: listing.commands, cwd: shell.cwd, incomplete: tooDeep || allowance < 0 };
}

const respelled = (script: string, dialect: ShellOptions['dialect']): string =>
  (dialect === 'windows' ? asPosix(script) : script).replaceAll('\r\n', '\n');

// Optional fields are set too: a context is copied for each construct, and copies of one shape are several times faster.
const outermost = (shell: Shell): Context => ({
  shell,
  source: '',
  depth: 0,
  failure: 'propagates',
  tested: false,
  unreachable: false,
  inverted: false,
  stagesChecked: false,
  input: undefined,
  wrappers: [],
  remote: false,
  redirects: [],
  pipedFrom: [],
  substituted: [],
});
