export interface Arguments {
  /** Each option as `-r` or `--force`, with the values given to it. `-rf` is two options. */
  options: Map<string, string[]>;
  operands: string[];
}

/**
 * Splits arguments as getopt does. `valued` lists the options that take a value, with spaces between them.
 * With `untilOperand`, all that follows the first operand is an operand too, as for a program that runs another.
 */
export function parseArguments(args: readonly string[], valued = '', untilOperand = false): Arguments {
  const takesValue = (option: string) => ` ${valued} `.includes(` ${option} `);
  const options = new Map<string, string[]>();
  const add = (option: string, value?: string) => {
    const values = options.get(option) ?? [];
    if (value !== undefined) values.push(value);
    options.set(option, values);
  };
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '--') return { options, operands: operands.concat(args.slice(at + 1)) };
    if (!arg.startsWith('-') || arg === '-') {
      if (untilOperand) return { options, operands: args.slice(at) };
      operands.push(arg);
    } else if (takesValue(arg)) {
      add(arg, args[++at]);
    } else if (arg.startsWith('--')) {
      const equals = arg.indexOf('=');
      if (equals < 0) add(arg);
      else add(arg.slice(0, equals), arg.slice(equals + 1));
    } else {
      for (let letter = 1; letter < arg.length; letter++) {
        const option = `-${arg[letter]}`;
        if (takesValue(option)) {
          add(option, arg.slice(letter + 1) || args[++at]);
          break;
        }
        add(option);
      }
    }
  }
  return { options, operands };
}

/** Whether any of `names`, which has spaces between them, was given. */
export const hasOption = ({ options }: Arguments, names: string): boolean =>
  names.split(' ').some((name) => options.has(name));

export const valuesOf = ({ options }: Arguments, names: string): string[] =>
  names.split(' ').flatMap((name) => options.get(name) ?? []);

/** The operands of a program whose first is a pattern or a script, unless an option gave that. */
export const afterPattern = (parsed: Arguments, patternOptions: string): string[] =>
  parsed.operands.slice(hasOption(parsed, patternOptions) ? 0 : 1);
