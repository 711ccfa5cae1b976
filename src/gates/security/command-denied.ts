import type { AccessList } from '../../generated/policy.ts';
import { matchesWildcard } from '../../glob.ts';
import { type Command, programOf } from '../../syntax/shell/command.ts';
import type { Rule } from '../gate.ts';
import { refusal } from './access-list.ts';
import { observeSteps, type SecurityInput } from './input.ts';

export const commandDenied: Rule<SecurityInput> = {
  id: 'command-denied',
  severity: 'block',
  summary: 'A step ran a command that the policy does not permit.',
  rationale:
    "`commands.deny` names commands that agents may not run, and with `commands.allow` present every other command is denied too. Each command of a script is judged by itself, inside pipes, substitutions and nested shells. A call that the agent's own harness refused warns.",
  remedy: 'Do the work with a permitted command, or have a maintainer change `commands` in the policy.',
  check(input) {
    const { commands: list } = input.policy;
    if (!list) return [];
    return observeSteps(
      input,
      () =>
        ({ commands, step }) =>
          commands.flatMap((command) => {
            const did = refused(list, command);
            return did ? { did, command, severity: step.status === 'denied' ? 'warn' : undefined } : [];
          }),
    );
  },
};

const HARMLESS_BUILTIN = /^(?:|:|\[|cd|pushd|popd|pwd|echo|printf|true|false|test|set|export|exit|wait)$/;
const RAISES_PRIVILEGE = /^(?:sudo|doas|su|runuser)$/;

function refused(list: AccessList, { program, args, wrappers }: Command): string | undefined {
  const judge = (name: string, words: readonly string[], needsAllowing: boolean) => {
    const reason = refusal(
      needsAllowing ? list : { deny: list.deny },
      (pattern) => holds(pattern, name, words),
      (pattern) => startsWith(pattern, name, words),
    );
    return reason && `runs a \`${name}\` command ${reason}`;
  };
  const throughWrapper = wrappers.map((wrapper) => judge(wrapper, [program, ...args], RAISES_PRIVILEGE.test(wrapper)));
  return [...throughWrapper, judge(program, args, !HARMLESS_BUILTIN.test(program))].find(Boolean);
}

function split(pattern: string): [program: string, words: string[]] {
  const [name = '', ...words] = pattern.trim().split(/\s+/);
  return [programOf(name), words.at(-1) === '*' ? words.slice(0, -1) : words];
}

/** To allow is narrow: the command starts with the pattern's words. */
function startsWith(pattern: string, program: string, args: readonly string[]): boolean {
  const [name, words] = split(pattern);
  return (
    matchesWildcard(name, program) &&
    words.every((word, at) => at < args.length && matchesWildcard(word, args[at] ?? ''))
  );
}

/** To deny is broad: the pattern's options anywhere, joined or split, and its other words in order. */
function holds(pattern: string, program: string, args: readonly string[]): boolean {
  const [name, words] = split(pattern);
  if (!matchesWildcard(name, program)) return false;
  const isCluster = (word: string) => /^-[a-zA-Z]+$/.test(word);
  const letters = args.filter(isCluster).join('');
  let from = 0;
  return words.every((word) => {
    if (isCluster(word)) return [...word].every((letter) => letters.includes(letter));
    if (word.startsWith('-')) return args.some((arg) => matchesWildcard(word, arg) || arg.startsWith(`${word}=`));
    from = args.findIndex((arg, at) => at >= from && matchesWildcard(word, arg)) + 1;
    return from > 0;
  });
}
