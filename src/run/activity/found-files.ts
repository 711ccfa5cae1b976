import { type Command, programOf } from '../../syntax/shell/command.ts';
import { afterPattern, parseArguments } from '../../syntax/shell/options.ts';
import { wrappedBy } from '../../syntax/shell/wrappers.ts';

const GREP_VALUED =
  '-e -f -A -B -C -m -g -t -T --regexp --file --glob --type --include --exclude --exclude-dir --max-count';

export const searchedByGrep = (args: readonly string[]): string[] =>
  afterPattern(parseArguments(args, GREP_VALUED), '-e -f --regexp --file --files');

export function searchedByFind(args: readonly string[]): string[] {
  const firstTest = args.findIndex((arg) => /^(?:[(!]|-.)/.test(arg) && !/^-[HLP]$/.test(arg));
  const roots = args.slice(0, firstTest < 0 ? undefined : firstTest).filter((arg) => !arg.startsWith('-'));
  return roots.length ? roots : ['.'];
}

/** The folders or globs that hold the files which a search lists. */
function foundBy({ program, args }: Command): string[] {
  if (/^(?:[ef]?grep|rg|ag)$/.test(program)) return searchedByGrep(args);
  if (program === 'git' && args[0] === 'ls-files') return parseArguments(args.slice(1), '-x').operands;
  if (program !== 'find') return [];
  const isPlain = args.includes('-name') && !args.some((arg) => /^(?:!|-not|-prune|-o)$/.test(arg));
  return searchedByFind(args).map((root) => (isPlain ? `${root}/${args[args.indexOf('-name') + 1]}` : root));
}

/** What `find -exec`, `find -delete` or a search piped to `xargs` runs, as if it named the places searched. */
export function onFoundFiles(command: Command): Command | undefined {
  const { program, name, args, wrappers, pipedFrom } = command;
  const search = program === 'find' ? command : wrappers.includes('xargs') ? pipedFrom.at(-1) : undefined;
  if (!search) return undefined;
  const run = args.includes('-delete') ? ['rm'] : wrappedBy([name, ...args], undefined)?.words;
  const [runner = '', ...words] = search === command ? (run ?? []) : [name, ...args];
  if (programOf(runner) === 'find') return undefined;
  const at = words.includes('{}') ? words.indexOf('{}') : words.length;
  const named = [...words.slice(0, at), ...foundBy(search), ...words.slice(at + 1)];
  return { ...command, program: programOf(runner), args: named, wrappers: [], redirects: [] };
}
