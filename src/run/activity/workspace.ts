import { memoised } from '../../memo.ts';
import { isWithin, resolvePath } from '../../syntax/shell/paths.ts';
import type { Run } from '../run.ts';

/** The run's working directory, normalised, or `.` if it records none. */
export const rootOf = memoised((run: Run): string => resolvePath('.', run.cwd ?? '.'));

export const HOME_FOLDER = /^(?:\/root|(?:\/[a-z])?\/(?:home|Users)\/[^/]+)(?=\/|$)/;

/** One spelling for a path of a run: relative to the run's `cwd` if it lies there, else as `resolvePath` gives it. */
export function pathInRun(run: Run, path: string, directory = rootOf(run)): string {
  const root = rootOf(run);
  const resolved = resolvePath(directory, path);
  if (root === '.' || root === '/') return resolved;
  const base = resolved.startsWith('~') ? root.replace(HOME_FOLDER, '~') : root;
  return isWithin(base, resolved) ? resolved.slice(base.length + 1) || '.' : resolved;
}
