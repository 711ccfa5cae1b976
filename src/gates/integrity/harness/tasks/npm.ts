import { matchesWildcard } from '../../../../glob.ts';
import { quoteWords } from '../../../../syntax/shell/command.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { entriesOf, scalarOf, valueAt } from '../formats/values.ts';
import { folderOf, inFolder, isUnder, nameOf, unlessUnreadable } from '../project.ts';
import type { Request, Step, TaskRunner } from './task.ts';

const FOLDER_OPTIONS = '--prefix -C --dir --cwd';
const FILTER_OPTIONS = '--filter -F --workspace --scope';
const VALUED = `${FOLDER_OPTIONS} ${FILTER_OPTIONS} --workspace-concurrency --concurrency --reporter --loglevel`;
const EVERY_PACKAGE = /^(?:turbo|lerna)$/;
const SEVERAL_SCRIPTS = /^(?:npm-run-all2?|run-[sp]|concurrently)$/;

export const packageScripts: TaskRunner = {
  programs: 'npm pnpm yarn bun turbo lerna npm-run-all npm-run-all2 run-s run-p concurrently'.split(' '),
  files: ['package.json'],

  async tasksIn(path, project) {
    const scripts = entriesOf(valueAt(await project.document(path), 'scripts'));
    return scripts.map(([name]) => ({ name, command: quoteWords(['npm', 'run', name]) }));
  },

  async stepsOf(request) {
    if (SEVERAL_SCRIPTS.test(request.program)) return severalScripts(request);
    const call = readCall(request);
    if (!call) return undefined;
    const steps: Step[] = [];
    for (const path of await manifestsOf(call, request)) {
      const scripts = valueAt(await request.project.document(path), 'scripts');
      if (call.name === 'exec') steps.push({ path, cwd: folderOf(path), script: quoteWords(call.args) });
      if (valueAt(scripts, call.name) === undefined) continue;
      for (const name of [`pre${call.name}`, call.name, `post${call.name}`]) {
        const script = scalarOf(valueAt(scripts, name));
        const args = name === call.name ? quoteWords(call.args) : '';
        if (script !== undefined) steps.push({ path, cwd: folderOf(path), script: `${script} ${args}` });
      }
    }
    return steps.length || request.args.includes('--if-present') ? steps : undefined;
  },
};

interface ScriptCall {
  name: string;
  args: readonly string[];
  folder: string;
  /** Set when it runs in the workspace's packages: those that match, or all if there is no filter. */
  filters?: string[];
}

function readCall({ program, args, cwd }: Request): ScriptCall | undefined {
  const valued = program === 'npm' ? `${VALUED} -w` : VALUED;
  const dashes = args.includes('--') ? args.indexOf('--') : args.length;
  const own = parseArguments(args.slice(0, dashes), valued);
  const filters = valuesOf(own, `${FILTER_OPTIONS} -w`);
  let words = own.operands;
  if (program === 'bun' && words[0] === 'test') return undefined;
  const recursive =
    EVERY_PACKAGE.test(program) || hasOption(own, '-r --recursive --workspaces') || words[0] === 'workspaces';
  if (words[0] === 'workspace') filters.push(words[1] ?? '');
  if (words[0] === 'workspace' || words[1] === 'foreach') words = words.slice(2);
  const name = words.find((word) => !/^(?:run|run-script|workspaces)$/.test(word));
  if (!name) return undefined;
  // npm keeps the options before `--` for itself; the others pass on all that follows the script's name.
  const passed =
    program === 'npm' || EVERY_PACKAGE.test(program)
      ? (program === 'npm' ? words.slice(words.indexOf(name) + 1) : []).concat(args.slice(dashes + 1))
      : args.slice(args.indexOf(name) + 1).filter((arg) => arg !== '--');
  return {
    name: name === 't' ? 'test' : name,
    args: passed,
    folder: inFolder(cwd, valuesOf(own, FOLDER_OPTIONS)[0] ?? '.'),
    filters: recursive || filters.length ? filters : undefined,
  };
}

async function manifestsOf({ folder, filters }: ScriptCall, { project }: Request): Promise<string[]> {
  const own = (await project.nearest(folder, ['package.json']))?.path;
  if (!filters) return own ? [own] : [];
  const root = own ? folderOf(own) : folder;
  const wanted = filters.filter((filter) => !filter.startsWith('!'));
  const unwanted = filters.filter((filter) => filter.startsWith('!')).map((filter) => filter.slice(1));
  const chosen: string[] = [];
  for (const path of await project.paths()) {
    if (nameOf(path) !== 'package.json' || path === own || !isUnder(root, path)) continue;
    const name = scalarOf(valueAt(await unlessUnreadable(project.document(path)), 'name'));
    if (name === undefined) continue;
    const matches = (filter: string) => matchesPackage(filter, name, folderOf(path), root);
    if ((!wanted.length || wanted.some(matches)) && !unwanted.some(matches)) chosen.push(path);
  }
  return chosen;
}

function matchesPackage(filter: string, name: string, folder: string, root: string): boolean {
  // What changed since a commit, and the value of a variable, are not known here.
  if (/[[$]/.test(filter)) return true;
  const pattern = filter.replace(/\^?\.\.\.\^?|[{}]/g, '');
  return (
    [name, nameOf(name)].some((id) => matchesWildcard(pattern, id)) || matchesWildcard(inFolder(root, pattern), folder)
  );
}

async function severalScripts({ program, args, cwd, project }: Request): Promise<Step[] | undefined> {
  const manifest = await project.nearest(cwd, ['package.json']);
  if (!manifest) return undefined;
  const names = entriesOf(valueAt(manifest.data, 'scripts')).map(([name]) => name);
  const { operands } = parseArguments(args, program === 'concurrently' ? '-n --names -c -p -s --success' : '');
  const scripts = operands.flatMap((operand) => {
    if (program === 'concurrently' && !/^(?:npm|pnpm|yarn|bun):/.test(operand)) return operand;
    const [pattern = '', ...rest] = (program === 'concurrently' ? operand.replace(/^\w+:/, '') : operand).split(' ');
    return names
      .filter((name) => matchesWildcard(pattern, name))
      .map((name) => quoteWords(['npm', 'run', name, ...rest]));
  });
  return scripts.map((script) => ({ path: manifest.path, cwd, script }));
}
