import { isDeepStrictEqual } from 'node:util';
import { memoised } from '../../memo.ts';
import type { Step } from '../../run/run.ts';

/** Arguments that explain a call or say how long to wait for it, and leave what it does alone. */
const ASIDE =
  /^(?:description|explanation|justification|thought|reasoning|timeout(?:_ms)?|yield_time_ms|security_risk)$/;

/** What differs between two runs of the same thing: durations, clock times, addresses and ids. */
const NOISE = new RegExp(
  [
    /(?<![\d.])\d{1,9}(?:\.\d{1,9})? ?(?:[nµum]?s|secs?|seconds?)\b(?! (?:remaining|left|to go))/,
    /\b(?:\d{4}-\d\d-\d\d[T ])?\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?/,
    /\b0x[\da-f]{6,16}\b/,
    /\b(?:duration\w{0,9}|elapsed\w{0,9}|chunk id|pid|pgid|seed|(?:request|trace|correlation)[-_ ]?id)["':= ]{1,4}[\w.-]{1,40}/,
    /\b(?:took|latency|timestamp|time)(?:_?ms)?["':= ]{1,4}\d[\w.:-]{0,30}/,
    /\/(?:tmp|pytest-)[\w-]{1,20}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

/** In a success a new id may be a new thing made. In an error it only names the attempt. */
const ID = /(?<![\da-z])(?=[a-f-]{0,32}\d)(?=[\d-]{0,32}[a-f])[\da-f][\da-f-]{7,63}(?![\da-z])|\breq_\w{6,40}/gi;

const COMMAND = /^(?:command|cmd)$/;

export function isSameCall(a: Step, b: Step): boolean {
  if (a.tool !== b.tool) return false;
  // For a tool with no command to explain, a description is the content itself.
  const hasCommand = 'command' in a.args || 'cmd' in a.args;
  const agrees = (key: string) => isSameValue(a.args[key], b.args[key], COMMAND.test(key)) || isAside(key, hasCommand);
  return Object.keys(a.args).every(agrees) && Object.keys(b.args).every((key) => key in a.args || agrees(key));
}

function isSameValue(a: unknown, b: unknown, isCommand: boolean): boolean {
  if (typeof a !== 'string' || typeof b !== 'string') return isDeepStrictEqual(a, b);
  return (
    a.trimEnd() === b.trimEnd() ||
    (isCommand && (a.includes('  ') || b.includes('  ')) && evenlySpaced(a) === evenlySpaced(b))
  );
}

/** Spaces matter only in quotes and in a heredoc. */
const evenlySpaced = (command: string): string =>
  /['"\n]/.test(command) ? command : command.replace(/ +/g, ' ').trim();

const isAside = (key: string, hasCommand: boolean): boolean => ASIDE.test(key) && (hasCommand || key !== 'description');

/** Where no output was recorded, the status alone is the result. */
export function isSameResult(a: Step, b: Step): boolean {
  if (a.status !== b.status || a.exit_code !== b.exit_code) return false;
  return a.output === b.output || withoutNoise(a) === withoutNoise(b);
}

const withoutNoise = memoised(({ output, status, exit_code }: Step) => {
  const plain = output?.replace(NOISE, '');
  // A command that stops with an error may have got further, as a rebase does from commit to commit.
  return status === 'error' && exit_code === undefined ? plain?.replace(ID, '') : plain;
});
