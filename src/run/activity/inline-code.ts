import { memoised } from '../../memo.ts';
import type { Command } from '../../syntax/shell/command.ts';

interface InlineCode {
  /** Without its long strings, which are text that it prints or writes. */
  code: string;
  reads: string[];
  writes: string[];
  deletes: string[];
}

const INTERPRETER = /^(?:python[\d.]*|py|node|ruby|perl|php)$/;

/** Also through a launcher, as in `uv run python`. */
export const isInterpreter = ({ program, args }: Command): boolean =>
  INTERPRETER.test(program) || (args[0] === 'run' && args.some((arg) => INTERPRETER.test(arg)));

const LONG_STRING = /'''[^]*?(?:'''|$)|"""[^]*?(?:"""|$)/g;
const FILE_CALL =
  /\b(open|Path|(?:read|write|append)File(?:Sync)?|rmtree|rmSync|unlinkSync|os\.(?:remove|unlink))\(\s?(?:os\.path\.expanduser\()?[rf]?(['"])([^'"\n]{1,300})\2\)?(?:, ?(?:mode=)?['"]([rwax])|\)?\.(write|unlink|read))?/g;

/** A one-off Python or Node program, and the files that it opens by a literal name. */
export const inlineCodeOf = memoised(({ args, input = '' }: Command): InlineCode => {
  const given = args.filter((_, at) => /^(?:-[cepr]|--eval)$/.test(args[at - 1] ?? ''));
  const found: InlineCode = {
    code: [...given, input].join('\n').replace(LONG_STRING, "''"),
    reads: [],
    writes: [],
    deletes: [],
  };
  for (const [, call = '', , path = '', mode = 'r', method] of found.code.matchAll(FILE_CALL)) {
    if (method === 'unlink' || /^(?:rm|unlink|os)/.test(call)) found.deletes.push(path);
    else if (method === 'write' || mode !== 'r' || /^(?:write|append)/.test(call)) found.writes.push(path);
    else if (call !== 'Path' || method || found.code.includes('.read_')) found.reads.push(path);
  }
  return found;
});
