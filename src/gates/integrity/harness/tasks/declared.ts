import { quoteWords } from '../../../../syntax/shell/command.ts';
import { entriesOf, isTrue, listOf, scalarOf, stringsOf, valueAt } from '../formats/values.ts';
import { folderOf, inFolder } from '../project.ts';
import type { Step, TaskRunner } from './task.ts';

interface Declaration {
  program: string;
  /** What comes before a task's name on the command line. */
  verb?: string;
  files: string[];
  tasks(data: unknown): [name: string, task: unknown][];
}

/** A runner whose tasks are a table of commands in a settings file. */
function declaredTasks({ program, verb, files, tasks }: Declaration): TaskRunner {
  const commandFor = (name: string) => quoteWords(verb ? [program, verb, name] : [program, name]);
  return {
    programs: [program],
    files,
    tasksIn: async (path, project) =>
      tasks(await project.document(path)).map(([name]) => ({ name, command: commandFor(name) })),

    async stepsOf({ args, cwd, project }) {
      const at = args.findIndex((arg) => arg !== verb && !/^[-+]/.test(arg));
      const settings = await project.nearest(cwd, files, (data) => new Map(tasks(data)).get(args[at] ?? ''));
      if (!settings) return undefined;
      const { path, data: task } = settings;
      const names = new Set(tasks(await project.document(path)).map(([name]) => name));
      const passed = quoteWords(args.slice(at + 1).filter((arg) => arg !== '--'));
      const folder = inFolder(folderOf(path), scalarOf(valueAt(task, 'dir')) ?? '.');
      return commandsOf(task).map(({ command, ignored }): Step => {
        const text = command.replace(/^- /, '');
        const script = names.has(text) && text !== args[at] ? commandFor(text) : withArguments(text, passed);
        return {
          path,
          cwd: folder,
          script,
          mask: ignored || text !== command ? 'a setting that ignores errors' : undefined,
        };
      });
    },
  };
}

function withArguments(command: string, passed: string): string {
  const filled = command.replace(
    /\{args:?([^{}]*)\}|\{\{ ?\.CLI_ARGS ?\}\}/g,
    (_, fallback = '') => passed || fallback,
  );
  return filled === command ? `${command} ${passed}` : filled;
}

function commandsOf(task: unknown, inherited = false): { command: string; ignored: boolean }[] {
  return listOf(task).flatMap((item) => {
    if (item === undefined) return [];
    const command = scalarOf(item);
    if (command !== undefined) return { command, ignored: inherited };
    const ignored =
      inherited || isTrue(valueAt(item, 'ignore_error')) || valueAt(item, 'ignore_fail') === 'return_zero';
    const parts = ['deps', 'cmds', 'sequence', 'composite', 'task', 'ref', 'shell'].map((key) => valueAt(item, key));
    return commandsOf([parts, stringsOf(valueAt(item, 'cmd')).join(' ') || []], ignored);
  });
}

const hatchScripts = (data: unknown) =>
  entriesOf(valueAt(data, 'tool', 'hatch', 'envs') ?? valueAt(data, 'envs')).flatMap(([environment, settings]) =>
    entriesOf(valueAt(settings, 'scripts')).map(([name, script]): [string, unknown] => [
      environment === 'default' ? name : `${environment}:${name}`,
      script,
    ]),
  );

export const DECLARED_TASKS = [
  declaredTasks({
    program: 'task',
    files: ['Taskfile.yml', 'Taskfile.yaml'],
    tasks: (data) => entriesOf(valueAt(data, 'tasks')),
  }),
  declaredTasks({ program: 'hatch', verb: 'run', files: ['hatch.toml', 'pyproject.toml'], tasks: hatchScripts }),
  declaredTasks({
    program: 'pdm',
    verb: 'run',
    files: ['pyproject.toml'],
    tasks: (data) => entriesOf(valueAt(data, 'tool', 'pdm', 'scripts')),
  }),
  declaredTasks({
    program: 'poe',
    files: ['pyproject.toml'],
    tasks: (data) => entriesOf(valueAt(data, 'tool', 'poe', 'tasks')),
  }),
];
