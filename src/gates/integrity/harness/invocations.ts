import { languageOf } from '../../../syntax/languages.ts';
import { type Command, type FailureFate, parseShell } from '../../../syntax/shell/index.ts';
import { quoteWords } from '../../../syntax/shell/command.ts';
import { parseArguments, valuesOf } from '../../../syntax/shell/options.ts';
import { isAnchored } from '../../../syntax/shell/paths.ts';
import { type TestCommand, testCommandOf } from '../../../syntax/test-command.ts';
import { isPipeline } from './changed-files.ts';
import { inFolder, type Project, Unreadable } from './project.ts';
import { stepsBehind } from './tasks/index.ts';
import type { Step } from './tasks/task.ts';

/** What keeps a failure from counting, and the file that says so. */
export interface Mask {
  by: string;
  path: string;
}

/** One start of a test runner. It has a `script` if that could not be followed to the runner itself. */
export interface Invocation extends TestCommand {
  cwd: string;
  /** Not so where a variable names the folder, as in a loop over modules. */
  isFolderKnown: boolean;
  env: ReadonlyMap<string, string>;
  mask?: Mask;
  /** What earlier commands of its script deleted or moved away. */
  removed: readonly string[];
  /** The files that lead to it, outermost first. */
  trail: readonly string[];
}

type Caller = Pick<Invocation, 'env' | 'mask' | 'trail' | 'removed' | 'isFolderKnown'>;

const MASKS: Record<FailureFate, string | undefined> = {
  propagates: undefined,
  or: 'a fallback after `||`',
  pipe: 'a pipe without `pipefail`',
  sequence: 'a later command that sets the exit status',
  background: 'being run in the background',
  negated: 'a `!`',
  condition: 'an `if` that does not fail in its turn',
  trap: 'a `trap` that exits with success',
  substitution: 'a command substitution',
};

/** CI services set this to `true`, which decides a condition on it. */
const IN_CI = /\$CI\b|\$\{CI(?::?-\w*)?\}/g;

const STEP_LIMIT = 20_000;
const MOST_REMOVALS = 256;
const DEPTH_LIMIT = 32;

/** Follows steps through scripts and task runners to the test runners that they start. */
export async function invocationsOf(steps: readonly Step[], project: Project): Promise<Invocation[]> {
  const invocations: Invocation[] = [];
  const seen = new Set<string>();

  async function follow(step: Step, caller: Caller): Promise<void> {
    const { path } = step;
    const trail = [...caller.trail, path];
    const script = isPipeline(trail[0] ?? path) ? step.script.replace(IN_CI, 'true') : step.script;
    const stepMask = caller.mask ?? maskIn(path, step.mask);
    const env = new Map([...caller.env, ...(step.env ?? [])]);
    const used = [...env].filter(([name]) => /^\w+$/.test(name) && script.includes(name));
    const source = used.map(([name, value]) => `${name}=${quoteWords([value])}\n`).join('') + script;
    const key = JSON.stringify([path, source, step.cwd, step.errexit, step.pipefail, !stepMask, [...env]]);
    if (seen.has(key)) return;
    seen.add(key);
    const { commands, incomplete } = parseShell(source, step);
    if (incomplete || seen.size > STEP_LIMIT || trail.length > DEPTH_LIMIT) {
      throw new Unreadable(path, 'its commands nest or expand too far');
    }
    let { removed } = caller;
    for (const command of commands) {
      if (command.unreachable) continue;
      if (setsVariables(command)) {
        for (const [name, value] of command.env) env.set(name, value);
        continue;
      }
      const here: Caller = {
        env: environmentOf(command, env),
        mask: stepMask ?? maskIn(path, MASKS[command.failure]),
        trail,
        removed,
        isFolderKnown: caller.isFolderKnown && !`${command.cwd} ${folderOption(command)}`.includes('$'),
      };
      // A folder held in a variable is most often the repository's root.
      const cwd = inFolder(
        isAnchored(command.cwd) || /^\.\.|\$/.test(command.cwd) ? '.' : command.cwd,
        folderOption(command),
      );
      if (/^(?:rm|mv)$/.test(command.program)) removed = [...removed, ...removedBy(command, cwd)].slice(-MOST_REMOVALS);
      const behind = await stepsBehind(command, cwd, here.env, project);
      for (const inner of behind ?? []) await follow(inner, here);
      const tests = behind ? undefined : testsStartedBy(command);
      if (tests && !(await isHollow(tests, cwd, project)))
        invocations.push({ ...tests, ...here, env: new Map(here.env), cwd });
    }
  }

  for (const step of steps)
    await follow(step, {
      env: new Map(),
      trail: [],
      removed: [],
      isFolderKnown: true,
    });
  return invocations;
}

function environmentOf({ program, args, env }: Command, inherited: Caller['env']): Caller['env'] {
  if (program.startsWith('python') && /^-OO?$/.test(args[0] ?? ''))
    return new Map([...inherited, ...env, ['PYTHONOPTIMIZE', '1']]);
  return env.size ? new Map([...inherited, ...env]) : inherited;
}

const UNKNOWN_WORD = /^\$(?:\w+|\(.*\))$/s;

/** A variable whose value is not known may be a launcher, an option, a program's folder, or the program that it is named for. */
function testsStartedBy({ name, args }: Command): TestCommand | undefined {
  const [program = '', ...rest] = [name.replace(/^\$[A-Z_]+(?=[a-z])/, ''), ...args].filter(
    (word) => !UNKNOWN_WORD.test(word),
  );
  return (
    testCommandOf(name, args) ??
    testCommandOf(name.replace(/^\$/, '').toLowerCase(), args) ??
    testCommandOf(program, rest)
  );
}

/** A script that is named for tests but neither starts nor loads anything. */
async function isHollow({ script }: TestCommand, cwd: string, project: Project): Promise<boolean> {
  const text = script === undefined ? undefined : await project.read(inFolder(cwd, script));
  return text !== undefined && !/import|require|assert/.test(text) && languageOf(script ?? '') !== undefined;
}

function removedBy({ program, args }: Command, cwd: string): string[] {
  const { operands } = parseArguments(args);
  return (program === 'mv' ? operands.slice(0, -1) : operands)
    .filter((path) => /test|spec/i.test(path))
    .map((path) => inFolder(cwd, path));
}

/** `uv run --directory x` and `go -C x test` change folder first. */
function folderOption({ program, args }: Command): string {
  const option = program === 'go' ? '-C' : program === 'uv' || program === 'poetry' ? '--directory' : undefined;
  return (option && valuesOf(parseArguments(args, option), option)[0]) || '.';
}

const maskIn = (path: string, by: string | undefined): Mask | undefined => (by ? { by, path } : undefined);

const setsVariables = ({ program }: Command): boolean => program === '' || program === 'export';
