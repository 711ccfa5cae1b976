import { runInNewContext } from 'node:vm';
import { Unreadable } from './project.ts';

const MATCHING_MILLISECONDS = 10_000;

/**
 * Runs `work`, which matches the project's own globs and regular expressions. They can take for ever, and they need
 * lookaheads, which no linear-time engine has. A timeout is the one way to interrupt a match. No project code is run.
 */
export function withinTimeLimit<Result>(path: string, work: () => Result): Result {
  try {
    return runInNewContext('work()', { work }, { timeout: MATCHING_MILLISECONDS }) as Result;
  } catch (error) {
    const { code, name } = error as { code?: string; name?: string };
    if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && name !== 'SyntaxError' && name !== 'RangeError') throw error;
    throw new Unreadable(path, 'its patterns are too long, or take too long to match');
  }
}
