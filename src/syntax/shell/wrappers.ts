import { programOf } from './command.ts';
import { hasOption, parseArguments, valuesOf } from './options.ts';

/** What a program was asked to run. */
export interface Wrapped {
  /** Another command, or else a script. */
  words?: readonly string[];
  script?: string;
  dialect?: 'windows';
  /** The options that a shell was started with. */
  settings?: readonly string[];
  directory?: string;
  remote?: boolean;
  /** The wrapper does something of its own too, so it is listed as well. */
  listed?: boolean;
}

/** Programs that run their operands as a command, with the options of theirs that take a value. */
const PREFIXES = new Map([
  ['sudo', '-u -g -h -p -C -D -R -T -U --user --group --chdir'],
  ['doas', '-u -C'],
  ['env', '-u -C -S --unset --chdir --split-string'],
  ['timeout', '-s -k --signal --kill-after'],
  ['gtimeout', '-s -k --signal --kill-after'],
  ['time', '-f -o --format --output'],
  ['nice', '-n --adjustment'],
  ['ionice', '-c -n'],
  ['stdbuf', '-i -o -e'],
  ['exec', '-a'],
  ['xargs', '-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter --arg-file'],
  ['xvfb-run', '-n -s -f -e --server-args'],
  ['flock', '-w -E'],
  ...['command', 'builtin', 'nohup', 'setsid', 'busybox', 'unbuffer', 'caffeinate', 'cross-env', 'taskset'].map(
    (program): [string, string] => [program, ''],
  ),
]);
const PREFIXES_WITH_OPERAND = /^(?:g?timeout|flock|taskset)$/;

export const POSIX_SHELL = /^(?:ba|da|z|k|a|fi)?sh$/;
export const SSH_VALUED = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';
const CONTAINER_VALUED =
  '-e -v -w -u -p -l -m -f -h -c -n --env --env-file --volume --workdir --user --publish --name --network --entrypoint --platform --mount --label --memory --cpus --file --gpus --add-host --container --namespace';

export function wrappedBy(words: readonly string[], input: string | undefined): Wrapped | undefined {
  const program = programOf(words[0] ?? '');
  if (program === 'xargs') return withInputWords(words.slice(1), input);
  if (PREFIXES.has(program)) return afterPrefix(program, words.slice(1));
  if (POSIX_SHELL.test(program)) return inShell(words.slice(1), input);
  switch (program) {
    case 'eval':
      return { script: words.slice(1).join(' ') };
    case 'watch':
      return { script: parseArguments(words.slice(1), '-n --interval', true).operands.join(' ') };
    case 'su':
    case 'runuser':
    case 'script':
      return asScript(valuesOf(parseArguments(words.slice(1), '-c --command'), '-c --command')[0]);
    case 'trap':
      return asScript(words[1], { listed: true });
    case 'powershell':
    case 'pwsh':
    case 'cmd':
    case 'iex':
    case 'invoke-expression':
      return asScript(windowsScript(program, words.slice(1)), { dialect: 'windows' });
    case 'ssh': {
      const command = parseArguments(words.slice(1), SSH_VALUED, true).operands.slice(1).join(' ');
      return asScript(command || input, { remote: true, listed: true });
    }
    case 'docker':
    case 'podman':
    case 'docker-compose':
    case 'kubectl':
      return inContainer(words.slice(1));
    case 'find':
      return forEachFound(words.slice(1));
    default:
      return undefined;
  }
}

const asScript = (script: string | undefined, rest?: Wrapped): Wrapped | undefined =>
  script ? { script, ...rest } : undefined;

function afterPrefix(program: string, args: readonly string[]): Wrapped | undefined {
  const parsed = parseArguments(args, PREFIXES.get(program), true);
  if (program === 'command' && hasOption(parsed, '-v -V')) return undefined;
  const words = parsed.operands.slice(PREFIXES_WITH_OPERAND.test(program) ? 1 : 0);
  if (program !== 'env') return words.length ? { words, directory: valuesOf(parsed, '-D --chdir')[0] } : undefined;
  const [split] = valuesOf(parsed, '-S --split-string');
  if (split) return { script: [split, ...words].join(' ') };
  return words.length ? { words, directory: valuesOf(parsed, '-C --chdir')[0] } : undefined;
}

function withInputWords(args: readonly string[], input = ''): Wrapped | undefined {
  const { operands, options } = parseArguments(args, PREFIXES.get('xargs'), true);
  const [fed, [placeholder] = []] = [input.match(/\S+/g) ?? [], options.get('-I')];
  if (!operands.length) return undefined;
  if (!placeholder || !fed.length) return { words: operands.concat(fed) };
  const first = operands.indexOf(placeholder);
  return { words: operands.flatMap((word, at) => (at === first ? fed : word)) };
}

function inShell(args: readonly string[], input: string | undefined): Wrapped | undefined {
  const parsed = parseArguments(args, '-o -O --rcfile', true);
  const settings = args.slice(0, args.length - parsed.operands.length);
  if (hasOption(parsed, '-n')) return undefined;
  if (hasOption(parsed, '-c')) return asScript(parsed.operands[0], { settings });
  return !parsed.operands.length || hasOption(parsed, '-s') ? asScript(input, { settings }) : undefined;
}

function windowsScript(program: string, args: readonly string[]): string | undefined {
  if (program.startsWith('i')) return args.join(' ');
  const encoded = args.findIndex((arg) => /^-(?:e|ec|enc|encodedcommand)$/i.test(arg));
  if (program !== 'cmd' && encoded >= 0) return Buffer.from(args[encoded + 1] ?? '', 'base64').toString('utf16le');
  const command = args.findIndex((arg) => /^(?:-c|-command|\/\/?[ck])$/i.test(arg));
  if (command >= 0) return args.slice(command + 1).join(' ');
  return args[0]?.startsWith('-') ? undefined : args.join(' ');
}

function inContainer(args: readonly string[]): Wrapped | undefined {
  const verb = args.findIndex((arg) => arg === 'exec' || arg === 'run');
  if (verb < 0) return undefined;
  const rest = parseArguments(args.slice(verb + 1), CONTAINER_VALUED, true).operands.slice(1);
  const words = parseArguments(rest, CONTAINER_VALUED, true).operands;
  return words.length ? { words, remote: true, listed: true } : undefined;
}

function forEachFound(args: readonly string[]): Wrapped | undefined {
  const start = args.findIndex((arg) => arg === '-exec' || arg === '-execdir');
  if (start < 0) return undefined;
  const end = args.findIndex((arg, at) => at > start && (arg === ';' || arg === '+'));
  return { words: args.slice(start + 1, end < 0 ? undefined : end), listed: true };
}
