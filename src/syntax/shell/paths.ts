// Stands for `~` while `..` is resolved.
const HOME = '/home/\0';

/** Whether a normalised path says where it starts: at the root, at `~` or at an unknown variable. */
export const isAnchored = (path: string): boolean => /^[/~$`]/.test(path);

/** Most paths are names between single slashes, and need no work. */
const PLAIN = /^\/?(?:[\w-][\w.-]{0,100}\/){0,30}[\w-][\w.-]{0,100}$/;

/** One spelling for a path: forward slashes, no `.` or `..`, no final slash, and `C:\x` as `/c/x`. */
export function resolvePath(directory: string, path: string): string {
  if (PLAIN.test(path) && PLAIN.test(directory)) return path.startsWith('/') ? path : `${directory}/${path}`;
  const slashed = path
    .replaceAll('\\', '/')
    .replace(/^file:\/\/(?:localhost)?/i, '')
    .replace(/^(?:\/\/\?)?\/?([a-z]):(?=\/|$)/i, (_, drive: string) => `/${drive.toLowerCase()}`);
  const joined = isAnchored(slashed) ? slashed : `${directory}/${slashed}`;
  return normalised(joined.replace(/^~(?=\/|$)/, HOME)).replace(HOME, '~');
}

// `posix.normalize` takes quadratic time on a long chain of `..`.
function normalised(path: string): string {
  const absolute = path.startsWith('/');
  const names: string[] = [];
  for (const name of path.split('/')) {
    if (name !== '..') {
      if (name && name !== '.') names.push(name);
    } else if (names.length && names.at(-1) !== '..') names.pop();
    else if (!absolute) names.push(name);
  }
  return absolute ? `/${names.join('/')}` : names.join('/') || '.';
}

/** Whether a normalised path is `folder` or lies in it. */
export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || folder === '/' || path[folder.length] === '/');
