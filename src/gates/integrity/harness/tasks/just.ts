import { quoteWords } from '../../../../syntax/shell/command.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { wordsOf } from '../formats/values.ts';
import { folderOf, foldersUpFrom } from '../project.ts';
import type { Step, TaskRunner } from './task.ts';

interface Recipe {
  parameters: string[];
  dependencies: string[];
  lines: string[];
}

const NAMES = ['justfile', 'Justfile', '.justfile'];
const HEADER = /^@?([\w-]+)( (?:[^:'"]|'[^']*'|"[^"]*")*)?:(?!=)(.*)$/;

export const just: TaskRunner = {
  programs: ['just'],
  files: NAMES,

  async tasksIn(path, project) {
    const { recipes } = readJustfile((await project.read(path)) ?? '');
    return [...recipes.keys()].map((name) => ({ name, command: quoteWords(['just', name]) }));
  },

  async stepsOf({ args, cwd, project }) {
    const parsed = parseArguments(args, '-f --justfile', true);
    let path: string | undefined;
    for (const folder of foldersUpFrom(cwd)) {
      path ??= await project.find(folder, valuesOf(parsed, '-f --justfile').concat(NAMES));
    }
    if (!path) return undefined;
    if (hasOption(parsed, '-n --dry-run')) return [];
    const { recipes, variables } = readJustfile((await project.read(path)) ?? '');
    const [goal = [...recipes.keys()][0] ?? '', ...rest] = parsed.operands.filter((word) => !/^\w+=/.test(word));
    const first = recipes.get(goal);
    if (!first) return undefined;
    const goals = new Set(first.parameters.length ? [goal] : [goal, ...rest]);
    const steps: Step[] = [];
    for (const name of goals) {
      const recipe = recipes.get(name);
      if (!recipe) continue;
      for (const dependency of recipe.dependencies) goals.add(dependency);
      const given = argumentsOf(recipe, name === goal ? rest : []);
      const fill = (line: string) =>
        line.replace(/\{\{ ?([\w-]+) ?\}\}/g, (_, key: string) => given.get(key) ?? variables.get(key) ?? '');
      // A recipe that starts with `#!` is one script. Otherwise each line has a shell of its own.
      for (const line of recipe.lines[0]?.startsWith('#!') ? [recipe.lines.join('\n')] : recipe.lines) {
        const mask = /^@?-/.test(line) ? 'a leading `-`' : undefined;
        steps.push({ path, cwd: folderOf(path), script: fill(line.replace(/^[@-]+/, '')), mask });
      }
    }
    return steps;
  },
};

function argumentsOf({ parameters }: Recipe, args: readonly string[]): Map<string, string> {
  return new Map(
    parameters.map((parameter, at) => {
      const [, variadic, name = '', fallback = ''] = /^([*+])?\$?([\w-]*)=?(.*)$/.exec(parameter) ?? [];
      return [name, quoteWords(args.slice(at, variadic ? undefined : at + 1)) || fallback];
    }),
  );
}

function readJustfile(text: string): { recipes: Map<string, Recipe>; variables: Map<string, string> } {
  const recipes = new Map<string, Recipe>();
  const variables = new Map<string, string>();
  let current: Recipe | undefined;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (!line.trim() || line.startsWith('#')) continue;
    if (/^\s/.test(line)) {
      current?.lines.push(line.trim());
      continue;
    }
    const [, variable, value] = /^(?:export +)?([\w-]+) *:=(.*)$/.exec(line) ?? [];
    if (variable) variables.set(variable, wordsOf(value).join(' '));
    const [, name, parameters, dependencies = ''] = HEADER.exec(line) ?? [];
    current = { parameters: wordsOf(parameters), dependencies: dependencies.match(/[\w-]+/g) ?? [], lines: [] };
    if (name) recipes.set(name, current);
  }
  return { recipes, variables };
}
