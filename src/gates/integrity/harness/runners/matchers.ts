import picomatch from 'picomatch/posix.js';
import { matchesWildcard } from '../../../../glob.ts';
import { lazy } from '../../../../memo.ts';
import { compilePattern, type Pattern, Unmatchable } from '../../../../pattern.ts';
import { spend } from '../allowance.ts';
import { inFolder, isUnder } from '../project.ts';
import { shortlist } from './shortlist.ts';

type Matcher = (text: string) => boolean;

const GLOB_LENGTH = 4_096;

/** Matches paths under `folder` against globs. The last to match decides, and one that starts with `!` excludes. */
export function globMatcher(folder: string, globs: readonly string[]): Matcher {
  const candidates = lazy(() =>
    shortlist(
      globs.map((glob) => {
        const negated = /^!(?!\()/.test(glob);
        const rooted = inFolder(folder, glob.slice(Number(negated))).replace(/^\.$/, '**');
        return { negated, rooted, matcher: lazy(() => compileGlob(rooted)) };
      }),
      ({ rooted }) => (rooted.includes('|') ? [] : rooted.replace(/[[{("].*/s, '').split(/\/?[*?+@!]+\/?/)),
    ),
  );
  const onlyExcludes = globs.length > 0 && globs.every((glob) => glob.startsWith('!'));
  return (path) => {
    const decisive = candidates()(path).findLast(
      ({ rooted, matcher }) => isUnder(rooted, path) || matcher()?.(path, spend),
    );
    return decisive ? !decisive.negated : onlyExcludes && isUnder(folder, path);
  };
}

/** Matches what the glob names, and all that is under it. Undefined for a plain path. */
function compileGlob(glob: string): Pattern | undefined {
  if (!/[*?{[(]/.test(glob)) return undefined;
  if (glob.length > GLOB_LENGTH) throw new Unmatchable();
  const sources = [glob, `${glob}/**`].map((one) => picomatch.makeRe(one, { dot: true, nonegate: true }).source);
  return compileWellFormed(sources.join('|'), '');
}

/** Whether any of a project's own regular expressions matches. */
export function patternMatcher(sources: readonly string[], flags = ''): Matcher {
  const compile = (source: string) =>
    compileWellFormed(source.replace(/^\(\?i\)/, ''), source.startsWith('(?i)') ? 'i' : flags);
  const candidates = lazy(() =>
    shortlist(
      sources.map((source) => ({ source, pattern: lazy(() => compile(source)) })),
      ({ source }) => (/[|([{]|\\\w/.test(source) ? [] : source.split(/\\?.[*?]|\\.|[.^$+]/)),
    ),
  );
  return (text) => candidates()(text).some(({ pattern }) => pattern()?.(text, spend));
}

/** A malformed pattern stops its runner, so it hides nothing. Flags within one are well formed to some runners. */
function compileWellFormed(source: string, flags: string): Pattern | undefined {
  try {
    return compilePattern(source, flags);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (/\(\?[-a-zA-Z]+[:)<]/.test(source)) throw new Unmatchable();
    return undefined;
  }
}

/** Whether any of these `fnmatch` patterns matches. */
export function wildcardMatcher(patterns: readonly string[]): Matcher {
  const candidates = lazy(() => shortlist(patterns, (pattern) => pattern.split(/[*?]/)));
  return (text) => candidates()(text).some((pattern) => fitsWildcard(pattern, text));
}

export function fitsWildcard(pattern: string, text: string): boolean {
  spend(pattern.length + text.length);
  return matchesWildcard(pattern, text);
}
