import { memoised } from '../../../../memo.ts';
import { quoteWords } from '../../../../syntax/shell/command.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { folderOf, inFolder, type Project, Unreadable } from '../project.ts';
import type { Step, TaskRunner } from './task.ts';

interface Target {
  path: string;
  prerequisites: string[];
  recipe: string[];
}

interface Makefile {
  targets: Map<string, Target>;
  variables: Map<string, string>;
}

type Variables = ReadonlyMap<string, string>;

const NAMES = ['GNUmakefile', 'makefile', 'Makefile'];
const ASSIGNMENT = /^(?:export +|override +)?([\w.-]+)[ \t]*(:{0,3}=|[?+!]=)(.*)$/;
const REFERENCE = /\$(?:\$|\(([\w.-]+)\)|\{([\w.-]+)\}|\(shell )/g;
const EXPANSION_DEPTH = 16;
const EXPANSION_LENGTH = 1_000_000;

export const make: TaskRunner = {
  programs: ['make', 'gmake'],
  files: NAMES,

  async tasksIn(path, project) {
    const { targets } = await readMakefile(path, folderOf(path), project);
    return [...targets.keys()].map((name) => ({ name, command: quoteWords(['make', name]) }));
  },

  async stepsOf({ args, cwd, env, project }) {
    const parsed = parseArguments(args, '-C --directory -f --file');
    const folder = inFolder(cwd, valuesOf(parsed, '-C --directory')[0] ?? '.');
    const path = await project.find(folder, valuesOf(parsed, '-f --file').concat(NAMES));
    if (!path) return undefined;
    if (hasOption(parsed, '-n --dry-run --just-print -t --touch')) return [];
    const declared = await readMakefile(path, folder, project, env);
    const overrides = parsed.operands.filter((operand) => operand.includes('='));
    const makefile = overrides.length ? { ...declared, variables: new Map(declared.variables) } : declared;
    for (const override of overrides) assign(override, makefile.variables);
    const { targets } = makefile;
    const named = parsed.operands.filter((operand) => !/=|^\d+$/.test(operand));
    const goals = new Set(named.length ? named : [defaultGoal(makefile)]);
    if (goals.isDisjointFrom(targets)) return undefined;
    // A set also visits what is added while it is read.
    for (const goal of goals) for (const name of targets.get(goal)?.prerequisites ?? []) goals.add(name);
    const ignoresErrors = hasOption(parsed, '-i --ignore-errors') ? '`make -i`' : undefined;
    return [...goals].flatMap((goal) => stepsOfTarget(goal, makefile, folder, ignoresErrors));
  },
};

const defaultGoal = ({ targets, variables }: Makefile): string =>
  variables.get('.DEFAULT_GOAL') ?? [...targets.keys()].find((name) => !/^[.%]/.test(name)) ?? '';

function stepsOfTarget(name: string, { targets, variables }: Makefile, cwd: string, mask?: string): Step[] {
  const target = targets.get(name);
  if (!target) return [];
  const ignored = targets.get('.IGNORE')?.prerequisites;
  if (ignored && (!ignored.length || ignored.includes(name))) mask = '`.IGNORE`';
  if (/(?:^|\s)(?:-[a-hj-z]*i[a-z]*|--ignore-errors)(?:\s|$)/.test(variables.get('MAKEFLAGS') ?? ''))
    mask = '`MAKEFLAGS`';
  if (/\btrue$/.test(variables.get('SHELL') ?? '')) return [];
  const flags = `${variables.get('SHELL') ?? ''} ${variables.get('.SHELLFLAGS') ?? ''}`;
  const shell = { errexit: /\s-[a-z]*e/.test(flags), pipefail: flags.includes('pipefail') };
  const env = new Map([...variables].filter(([key]) => /^(?:PYTEST_ADDOPTS|GOFLAGS|MAVEN_ARGS)$/.test(key)));
  const lines = targets.has('.ONESHELL') ? [target.recipe.join('\n').replace(/\n\s?@/g, '\n')] : target.recipe;
  return lines.map((line) => {
    const expanded = expand(line, variables, target.path).replaceAll('$$', '$');
    const [prefix = ''] = /^[@+\s-]*/.exec(expanded) ?? [];
    const ownMask = prefix.includes('-') ? 'a leading `-`' : mask;
    return { path: target.path, cwd, env, script: expanded.slice(prefix.length), mask: ownMask, ...shell };
  });
}

const makefilesOf = memoised((_: Project) => new Map<string, Promise<Makefile>>());

/** Each target is followed as a command of its own, so the file is parsed once for all of them. */
function readMakefile(root: string, folder: string, project: Project, env: Variables = new Map()): Promise<Makefile> {
  const key = JSON.stringify([root, folder, ...env]);
  const makefile = makefilesOf(project).get(key) ?? parseMakefile(root, folder, project, env);
  makefilesOf(project).set(key, makefile);
  return makefile;
}

async function parseMakefile(root: string, folder: string, project: Project, env: Variables): Promise<Makefile> {
  const makefile: Makefile = { targets: new Map(), variables: new Map([...env, ['MAKE', 'make']]) };
  const paths = new Set([root]);
  for (const path of paths) {
    const included = readRules((await project.read(path)) ?? '', path, makefile);
    for (const name of included) paths.add(inFolder(folder, name));
  }
  return makefile;
}

/** Adds a file's rules and variables, and gives the files that it includes. Both sides of a conditional are read. */
function readRules(text: string, path: string, { targets, variables }: Makefile): string[] {
  const wordsIn = (line: string) => expand(line, variables, path).match(/[^\s|]+/g) ?? [];
  let included: string[] = [];
  let current: Target[] = [];
  let recipe: string[] = [];
  const addCommand = (command: string) => {
    // A later recipe for a target replaces an earlier one.
    if (!recipe.length) for (const target of current) Object.assign(target, { path, recipe });
    recipe.push(command);
  };
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (line.startsWith('\t') && current.length) {
      addCommand(line.slice(1));
      continue;
    }
    const content = (line.split('#', 1)[0] ?? '').trim();
    if (assign(content, variables)) continue;
    if (/^[-s]?include /.test(content)) included = included.concat(wordsIn(content).slice(1));
    const [, names, colons, needs = '', command] = /^([^:=]+)(::?)([^;]*)(?:;(.*))?$/.exec(content) ?? [];
    if (names === undefined || assign(needs.trim(), variables)) continue;
    current = wordsIn(names).map((name) => {
      const target = targets.get(name) ?? { path, prerequisites: [], recipe: [] };
      targets.set(name, target);
      for (const prerequisite of wordsIn(needs)) target.prerequisites.push(prerequisite);
      return target;
    });
    recipe = colons === '::' ? (current[0]?.recipe ?? []) : [];
    if (command) addCommand(command);
  }
  return included;
}

function assign(line: string, variables: Map<string, string>): boolean {
  const [, name, operator, rest = ''] = ASSIGNMENT.exec(line) ?? [];
  if (name === undefined) return false;
  const [earlier, value] = [variables.get(name), rest.trim()];
  if (operator === '+=') variables.set(name, `${earlier ?? ''} ${value}`);
  else if (operator === '!=') variables.set(name, `$(shell ${value})`);
  else variables.set(name, operator === '?=' ? (earlier ?? value) : value);
  return true;
}

/** Fills in variables, and turns `$(shell …)` into the shell's own substitution. `$$` is left as it is. */
function expand(text: string, variables: Variables, path: string): string {
  let length = text.length;
  const fill = (piece: string, depth: number): string =>
    piece.replace(REFERENCE, (reference, inParentheses?: string, inBraces?: string) => {
      const name = inParentheses ?? inBraces;
      if (name === undefined) return reference === '$$' ? reference : '$$(';
      const value = depth < EXPANSION_DEPTH ? (variables.get(name) ?? '') : '';
      if ((length += value.length) > EXPANSION_LENGTH) throw new Unreadable(path, 'its variables expand too far');
      return fill(value.replaceAll(reference, ''), depth + 1);
    });
  return fill(text, 0);
}
