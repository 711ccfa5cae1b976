import picomatch from 'picomatch/posix.js';
import { memoised } from '../memo.ts';

/** Matches repository paths against a policy's globs. A glob that names a folder covers all that is in it. */
export const pathMatcher = memoised((globs: readonly string[]): ((path: string) => boolean) => {
  const rooted = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, '') || '**');
  const matches = picomatch([...rooted, ...rooted.map((glob) => `${glob}/**`)], { dot: true, nonegate: true });
  return (path) => matches(path);
});
