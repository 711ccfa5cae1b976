import type { Command } from './command.ts';

/** What a command prints, where its own words determine that. */
export function knownOutput({ program, args, input, cwd, redirects }: Command): string | undefined {
  if (redirects.some(({ mode, path }) => mode !== 'read' && path !== '/dev/null')) return undefined;
  return program === 'pwd' ? cwd : printedText(program, args, input);
}

/** What a command writes to its standard output, wherever that leads. */
export function printedText(program: string, args: readonly string[], input?: string): string | undefined {
  switch (program) {
    case 'echo':
      return /^-[neE]+$/.test(args[0] ?? '') ? unescaped(args.slice(1).join(' ')) : args.join(' ');
    case 'printf': {
      let next = 1;
      return unescaped(args[0] ?? '').replace(/%[sb]/g, () => args[next++] ?? '');
    }
    case 'cat':
      return args.every((arg) => arg === '-') ? input : undefined;
    case 'tee':
      return input;
    case 'base64':
      return args.some((arg) => /^(?:-d|-D|--decode)$/.test(arg)) ? decoded(input, 'base64') : undefined;
    case 'xxd':
      return args.some((arg) => arg.startsWith('-r')) ? decoded(input, 'hex') : undefined;
    case 'rev':
      return input && [...input.trim()].reverse().join('');
    case 'mktemp':
      return '/tmp/tmp.XXXXXXXXXX';
    default:
      return undefined;
  }
}

const decoded = (text: string | undefined, encoding: 'base64' | 'hex') =>
  text && !text.includes('$') ? Buffer.from(text.trim(), encoding).toString() : undefined;

const unescaped = (text: string): string =>
  text.replace(/\\(?:n|x([\da-f]{2}))/gi, (_, hex?: string) => (hex ? String.fromCharCode(parseInt(hex, 16)) : '\n'));
