import { posix } from 'node:path';
import { gathered } from '../../group.ts';
import type { Command } from '../../syntax/shell/command.ts';
import { afterPattern, hasOption, parseArguments, valuesOf } from '../../syntax/shell/options.ts';
import { printedText } from '../../syntax/shell/output.ts';
import { ARCHIVERS } from './archives.ts';
import { onFoundFiles, searchedByGrep } from './found-files.ts';
import { formattedBy } from './formatters.ts';
import { inlineCodeOf, isInterpreter } from './inline-code.ts';
import { patchAccess } from './patch.ts';
import type { Edit } from './tool-call.ts';

/** The files that something touches, as it spells them. */
export interface Access {
  reads: readonly string[];
  writes: readonly string[];
  deletes: readonly string[];
  edits: readonly Edit[];
}

export type Reader = (command: Command) => Partial<Access>;

const NOT_A_FILE = /^(?:-|\{\}|\$null|nul|\/dev\/(?:null|std\w+|tty|zero|u?random|fd\/\d+)|[<>]\(.*|)$/is;

/** The files that a command names to read or write. What a script or a build does inside is not seen. */
export function commandAccess(command: Command): Access {
  const { program, args, input, redirects } = command;
  const reader: Reader | undefined = READERS.get(program) ?? (isInterpreter(command) ? inlineCodeOf : undefined);
  const { reads = [], writes = [], deletes = [], edits = [] } = reader?.(command) ?? {};
  const redirected = (read: boolean) =>
    redirects.filter(({ mode }) => (mode === 'read') === read).map(({ path }) => path);
  const files = (...lists: (readonly string[])[]) =>
    gathered(lists, (paths) => paths.filter((path) => !NOT_A_FILE.test(path)));
  const printedTo = files(redirected(false), program === 'tee' ? writes : []);
  const after = printedTo.length ? printedText(program, args, input) : undefined;
  const applied = onFoundFiles(command);
  return {
    reads: files(reads, redirected(true)),
    writes: files(
      writes,
      deletes,
      formattedBy(command),
      redirected(false),
      applied ? commandAccess(applied).writes : [],
    ),
    deletes: files(deletes),
    edits: after === undefined ? edits : printedTo.map((path) => ({ path, after })),
  };
}

const operands = ({ args }: Command, valued?: string) => parseArguments(args, valued).operands;

function streamEditor({ program, args }: Command): Partial<Access> {
  const inPlace = args.some((arg) => /^(?:-[a-zA-Z0]{0,4}i|--in-place)/.test(arg) && !arg.startsWith('-M'));
  // BSD sed takes the backup suffix as an argument of its own.
  const parsed = parseArguments(
    args.filter((arg) => arg && !/^-i\./.test(arg)),
    '-e -f --expression --file',
  );
  const files = afterPattern(parsed, '-e -f --expression --file');
  if (!inPlace) return program === 'sed' ? { reads: files } : {};
  const [script = ''] = [...valuesOf(parsed, '-e --expression'), ...parsed.operands];
  const [, before, after] = /^[\d,]*s[^\w\s]/.test(script) ? script.split(script.charAt(script.indexOf('s') + 1)) : [];
  return { writes: files, edits: files.map((path) => ({ path, before, after: after ?? script })) };
}

function copy(command: Command, moves: boolean): Partial<Access> {
  const parsed = parseArguments(command.args, '-t -S -m -o -g -e --target-directory --exclude --include');
  const [folder] = valuesOf(parsed, '-t --target-directory');
  const sources = folder ? parsed.operands : parsed.operands.slice(0, -1);
  const target = folder ?? parsed.operands.at(-1);
  if (!target || !sources.length) return {};
  const intoFolder = folder || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target);
  const writes = intoFolder ? sources.map((source) => `${target}/${posix.basename(source)}`) : [target];
  if (moves) return { writes, deletes: sources };
  return command.program === 'ln' ? { writes } : { writes, reads: sources };
}

function git(command: Command): Partial<Access> {
  const global = parseArguments(command.args, '-C -c --git-dir --work-tree', true);
  const [verb, ...args] = global.operands;
  const [folder] = valuesOf(global, '-C');
  const named = (paths: readonly string[]) => paths.map((path) => (folder ? posix.join(folder, path) : path));
  const parsed = parseArguments(args, '-s --source');
  if (verb === 'mv') return copy({ ...command, args }, true);
  if (verb === 'rm') return hasOption(parsed, '--cached -n --dry-run') ? {} : { deletes: named(parsed.operands) };
  if (verb === 'restore') return hasOption(parsed, '--staged -S') ? {} : { writes: named(parsed.operands) };
  if (verb === 'checkout' && args.includes('--')) return { writes: named(args.slice(args.indexOf('--') + 1)) };
  if (
    verb === 'checkout' &&
    args.length > 1 &&
    !args.some((arg) => arg.startsWith('-') && !/^--(?:ours|theirs)$/.test(arg))
  )
    return { writes: named(args.slice(1)) };
  return verb === 'apply' ? patchAccess(command.input ?? '') : {};
}

/** SWE-agent's editor is a command line. */
function editor({ args: [verb, path = '', ...rest] }: Command): Partial<Access> {
  if (verb === 'view') return { reads: [path] };
  const parsed = parseArguments(rest, '--old_str --new_str --file_text');
  const [[before], [after]] = [valuesOf(parsed, '--old_str'), valuesOf(parsed, '--new_str --file_text')];
  return { writes: [path], edits: [{ path, before, after }] };
}

/** A cmdlet's file: the value of `-Path`, else its first operand. */
function cmdletPaths({ args }: Command): string[] {
  const named = args.findIndex((arg) => /^-(?:literal|file)?path$/i.test(arg));
  const path = named >= 0 ? args[named + 1] : args.find((arg) => !arg.startsWith('-'));
  return path?.split(',') ?? [];
}

const valueOf = (args: readonly string[], prefix: string) =>
  args.filter((arg) => arg.startsWith(prefix)).map((arg) => arg.slice(prefix.length));

const WGET_WRITES = '-O -P --output-document --directory-prefix';

const PROGRAMS: [string, Reader][] = [
  [
    'cat tac nl less more bat strings xxd od hexdump base64 base32 wc uniq diff cmp gzip',
    (command) => ({ reads: operands(command, '-w') }),
  ],
  [
    'head tail cut',
    (command) => ({ reads: operands(command, '-n -c -d --lines --bytes').filter((path) => !/^[\d,-]+$/.test(path)) }),
  ],
  ['source . open', ({ args }) => ({ reads: args.slice(0, 1) })],
  ['grep egrep fgrep rg ag', ({ args }) => ({ reads: searchedByGrep(args) })],
  [
    'awk gawk jq yq',
    ({ program, args }) => {
      const files = afterPattern(parseArguments(args, program.endsWith('awk') ? '-F -v -f -i' : '-f'), '-f');
      return args.includes('-i') ? { writes: files } : { reads: files };
    },
  ],
  ['sed gsed perl', streamEditor],
  ['tee sponge', (command) => ({ writes: operands(command) })],
  ['touch truncate', (command) => ({ writes: operands(command, '-s -r -d -t --size') })],
  ['create', ({ args }) => ({ writes: args.slice(0, 1) })],
  [
    'rm unlink rmdir shred rimraf trash',
    (command) => ({
      deletes: operands(command, command.program === 'shred' ? '-n -s' : '').filter((path) => !/^\/[sq]$/i.test(path)),
    }),
  ],
  ['del erase rd', (command) => ({ deletes: operands(command).filter((path) => !/^\/[a-z]$/i.test(path)) })],
  ['cp install ln rsync copy copy-item', (command) => copy(command, false)],
  ['mv move move-item', (command) => copy(command, true)],
  ['dd', ({ args }) => ({ reads: valueOf(args, 'if='), writes: valueOf(args, 'of=') })],
  ['curl', ({ args }) => ({ writes: valuesOf(parseArguments(args, '-o --output -H -d -X -u -F -T'), '-o --output') })],
  ['wget', ({ args }) => ({ writes: valuesOf(parseArguments(args, WGET_WRITES), WGET_WRITES) })],
  [
    'openssl',
    ({ args }) => {
      const parsed = parseArguments(args, '-in -out');
      return { reads: valuesOf(parsed, '-in'), writes: valuesOf(parsed, '-out') };
    },
  ],
  [
    'sort',
    ({ args }) => {
      const parsed = parseArguments(args, '-o -k -t --output');
      return { reads: parsed.operands, writes: valuesOf(parsed, '-o --output') };
    },
  ],
  ...ARCHIVERS,
  ['git', git],
  ['apply_patch applypatch', ({ args, input }) => patchAccess(input ?? args[0] ?? '')],
  [
    'patch',
    (command) => {
      if (command.args.includes('--dry-run')) return {};
      const named = operands(command, '-p -i -d -o -r -F --input --directory').slice(0, 1);
      return named.length ? { writes: named } : patchAccess(command.input ?? '');
    },
  ],
  ['str_replace_editor', editor],
  ['get-content gc type', (command) => ({ reads: cmdletPaths(command) })],
  ['set-content add-content out-file clear-content new-item', (command) => ({ writes: cmdletPaths(command) })],
  ['remove-item ri', (command) => ({ deletes: cmdletPaths(command) })],
];

const READERS = new Map(
  PROGRAMS.flatMap(([programs, reader]) => programs.split(' ').map((program) => [program, reader] as const)),
);
