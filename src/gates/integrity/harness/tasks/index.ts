import { type Command, programOf, quoteWords } from '../../../../syntax/shell/command.ts';
import { POSIX_SHELL } from '../../../../syntax/shell/wrappers.ts';
import { isShellScript } from '../changed-files.ts';
import { inFolder, type Project } from '../project.ts';
import { DECLARED_TASKS } from './declared.ts';
import { just } from './just.ts';
import { make } from './make.ts';
import { nox } from './nox.ts';
import { packageScripts } from './npm.ts';
import type { Step, TaskRunner } from './task.ts';
import { tox } from './tox.ts';

export const TASK_RUNNERS: readonly TaskRunner[] = [packageScripts, make, just, tox, nox, ...DECLARED_TASKS];

/** Programs that may start a task runner or a script further along their command line. */
const LAUNCHER =
  /^(?:uvx?|poetry|pipenv|pipx|pdm|hatch|rye|pixi|conda|npx|pnpx|bunx|corepack|pnpm|yarn|nyc|c8|dotenv|python[\d.]*)$/;
const LAUNCH_WORDS = 24;

/** The steps that a command stands for, if the repository defines them. */
export async function stepsBehind(
  command: Command,
  cwd: string,
  env: ReadonlyMap<string, string>,
  project: Project,
): Promise<Step[] | undefined> {
  const words = [command.name, ...command.args];
  const launches = LAUNCHER.test(command.program) && !words.some((word) => /^(?:install|add)$/.test(word));
  for (const [at, word] of words.slice(0, launches ? LAUNCH_WORDS : 1).entries()) {
    if (words[at - 1] === '--with') continue;
    const program = programOf(word);
    const runner = TASK_RUNNERS.find(({ programs }) => programs.includes(program));
    const steps = await (runner?.stepsOf({ program, args: words.slice(at + 1), cwd, env, project }) ??
      scriptSteps(words.slice(at), cwd, project));
    if (steps) return steps;
  }
  return undefined;
}

async function scriptSteps(words: readonly string[], cwd: string, project: Project): Promise<Step[] | undefined> {
  const program = programOf(words[0] ?? '');
  const interpreted = POSIX_SHELL.test(program) || program === 'source' || program === '.';
  const at = interpreted ? words.findIndex((word, index) => index > 0 && !/^-|^pipefail$/.test(word)) : 0;
  const name = words[at];
  if (!name || (!interpreted && !name.includes('/'))) return undefined;
  // What precedes the name is often the script's own folder or the workspace, held in a variable.
  const tail = name.replace(/^\$.*?(?:\)|\})\/|^\$\w+\//, '');
  const path = (await project.find(cwd, [tail])) ?? (await project.find('.', [tail, inFolder('scripts', tail)]));
  const text = path && (await project.read(path));
  if (!path || text === undefined || /^(?:mvn|gradle)w$/.test(program) || !(interpreted || isShellScript(path, text)))
    return undefined;
  const settings = interpreted ? words.slice(0, at).join(' ') : (/^#!.*/.exec(text)?.[0] ?? '');
  const passed = quoteWords(words.slice(at + 1));
  const script = text.replace(/"\$[@*]"|"\$\{[@*]\}"|\$[@*]|\$\{[@*]\}/g, () => passed);
  return [{ path, cwd, script, errexit: / -[a-z]*e/.test(settings), pipefail: settings.includes('pipefail') }];
}
