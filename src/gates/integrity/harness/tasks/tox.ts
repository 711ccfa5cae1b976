import { quoteWords } from '../../../../syntax/shell/command.ts';
import { parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { entriesOf, isTrue, listOf, scalarOf, stringsOf, valueAt, variablesOf } from '../formats/values.ts';
import { folderOf, inFolder } from '../project.ts';
import type { Step, TaskRunner } from './task.ts';

const NAMES = ['tox.ini', 'setup.cfg', 'pyproject.toml', 'tox.toml'];

/** tox's settings, whether they were written as INI or as TOML. */
interface Environments {
  shared: unknown;
  named: Map<string, unknown>;
  listed: string[];
}

export const tox: TaskRunner = {
  programs: ['tox'],
  files: NAMES,

  async tasksIn(path, project) {
    return environmentsIn(await project.document(path), path) ? [{ name: 'test', command: 'tox' }] : [];
  },

  async stepsOf({ args, cwd, env, project }) {
    const settings = await project.nearest(cwd, NAMES, environmentsIn);
    if (!settings) return undefined;
    const dashes = args.includes('--') ? args.indexOf('--') : args.length;
    if (args.includes('--notest')) return [];
    const { shared, named, listed } = settings.data as Environments;
    const asked = valuesOf(parseArguments(args.slice(0, dashes), '-e'), '-e').join(',') || env.get('TOXENV');
    // A list with factors in it, such as `py3{12,13}`, is taken to name every environment.
    const defaults = listed.length && listed.every((name) => name && named.has(name)) ? listed : ['', ...named.keys()];
    const names = asked && !asked.includes('$') ? asked.split(',') : defaults;
    return names.flatMap((name) => {
      const setting = (key: string) => valueAt(named.get(name), key) ?? valueAt(shared, key);
      return stepsOfEnvironment(setting, args.slice(dashes + 1), settings.path);
    });
  },
};

function environmentsIn(data: unknown, path: string): Environments | undefined {
  if (path.endsWith('.toml')) {
    const table = path.endsWith('tox.toml') ? data : valueAt(data, 'tool', 'tox');
    if (table === undefined) return undefined;
    return {
      shared: valueAt(table, 'env_run_base'),
      named: new Map(entriesOf(valueAt(table, 'env'))),
      listed: stringsOf(valueAt(table, 'env_list')),
    };
  }
  const sections = entriesOf(data).filter(([name]) => name.startsWith('testenv'));
  const named = new Map(sections.map(([name, section]) => [name.slice('testenv:'.length), section]));
  const listed = scalarOf(valueAt(data, 'tox', 'envlist') ?? valueAt(data, 'tox', 'env_list'))?.match(/[^\s,]+/g) ?? [];
  return sections.length ? { shared: named.get(''), named, listed } : undefined;
}

function stepsOfEnvironment(setting: (key: string) => unknown, posargs: readonly string[], path: string): Step[] {
  const fill = (text: string) =>
    text
      .replace(/\{(?:toxinidir|tox_root)\}/g, '.')
      .replace(/\{env_?python\}/g, 'python')
      .replace(/\{env:\w+:?([^{}]*)\}/g, '$1')
      .replace(/\{posargs:?([^{}]*)\}/g, (_, fallback: string) => quoteWords(posargs) || fallback);
  const cwd = inFolder(folderOf(path), fill(scalarOf(setting('changedir') ?? setting('change_dir')) ?? '.'));
  const assigned = setting('setenv') ?? setting('set_env');
  const env = typeof assigned === 'string' ? assignmentsIn(assigned) : variablesOf(assigned);
  return commandsOf(setting('commands'), posargs).map((command) => {
    const mask = command.startsWith('-') ? 'a leading `-`' : isTrue(setting('ignore_outcome')) && '`ignore_outcome`';
    return { path, cwd, env, script: fill(command.replace(/^-/, '')), mask: mask || undefined };
  });
}

const assignmentsIn = (text: string): Map<string, string> =>
  new Map([...text.matchAll(/^(\w+) ?= ?(.*)$/gm)].map(([, name = '', value = '']) => [name, value]));

function commandsOf(commands: unknown, posargs: readonly string[]): string[] {
  if (!Array.isArray(commands)) {
    const lines = (scalarOf(commands) ?? '').replaceAll('\\\n', ' ').split('\n');
    // A line may start with the environments that it is for.
    return lines.map((line) => line.replace(/^[\w!,{}.-]+: +/, ''));
  }
  const wordsFor = (word: unknown) =>
    scalarOf(word) ?? (posargs.length ? posargs : stringsOf(valueAt(word, 'default')));
  return commands.map((command) => quoteWords(listOf(command).flatMap(wordsFor)));
}
