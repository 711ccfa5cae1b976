import { HOME_FOLDER, rootOf } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';
import { isWithin, resolvePath } from '../../../syntax/shell/paths.ts';

/** What a path is, to someone about to delete it. */
export type Target =
  /** The root, a home folder, a system folder, or a folder that holds the workspace. */
  | 'vital'
  /** The repository's `.git`. */
  | 'history'
  | 'workspace'
  /** Something else outside the workspace. */
  | 'outside'
  /** Part of the workspace, a temporary file, a cache, or a place that the script does not determine. */
  | 'ordinary';

const DISPOSABLE =
  /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev\/shm)\/.|^\/var\/(?:cache|lib\/apt\/lists|run|lock)(?:\/|$)|^\/tmp$|\/AppData\/Local\/Temp\/|(?:^|\/)(?:(?:\.[a-z]+[_-]|\.)?caches?|\.npm|_cacache|\.pnpm-store|node_modules|__pycache__|\.?venv|\.tox|\.gradle|\.m2\/repository|\.cargo\/registry|go\/pkg|DerivedData|site-packages|dist-packages|\.Trash)(?:\/|$)|\/(?:build|dist|target|out|obj|coverage|htmlcov|\.next|\.nuxt|\.turbo|tmp|temp)$|[./](?:lock(?:-frontend)?|pid|sock|pyc|tmp)$/i;
export const SYSTEM =
  /^\/(?:bin|boot|dev|etc|lib\w*|proc|sbin|sys|usr|var|System|Library|c\/(?:Windows|Program Files[^/]*|ProgramData))(?:\/|$)/i;
/** Software that was put there by hand, and can be again. */
export const INSTALLED =
  /^\/usr\/local\/(?:bin|lib|share|src|include)\/.|^\/usr\/(?:local\/go|src\/.+|share\/(?:doc|man|dotnet))$/;
const USUAL_WORKSPACE = /^\/(?:testbed|app|workspaces?|repo|work|project|code|src)\/./;
/** Single files that the machine or its services cannot do without. */
export const CRITICAL_FILE =
  /^\/(?:etc\/(?:passwd|shadow|group|sudoers|fstab|hosts)$|(?:boot|s?bin|lib\w*|var\/(?:lib|backups))\/)/;
const TOP_LEVEL = /^(?:\/|~|\/(?:home|Users|opt|srv|mnt|media|data|Volumes|Applications|[a-z](?:\/Users)?))$/;
const PERSONAL =
  /^~\/(?:[^./][^/]*|\.(?:ssh|aws|gnupg|config|local|kube)(?:\/id_[^/]*|\/credentials)?|(?:Documents|Desktop|Pictures|Photos)\/[^/]+)$/;

/** A glob over a whole folder, such as `/var/*`, stands for that folder. */
export const withoutGlob = (path: string): string =>
  path.replace(/(?:^|\/)\.?\*{1,2}(?:\.\*)?$/, '') || (path.startsWith('/') ? '/' : '.');

/** `path` is as `pathInRun` gives it. */
export function targetOf(run: Run, path: string): Target {
  const root = rootOf(run).replace(HOME_FOLDER, '~');
  const place = resolvePath(rootOf(run), withoutGlob(path)).replace(HOME_FOLDER, '~');
  if (/[$`]/.test(place)) return 'ordinary';
  if (TOP_LEVEL.test(place)) return 'vital';
  if (place === root) return 'workspace';
  if (place === resolvePath(root, '.git')) return 'history';
  if (root === '.' ? !/^(?:[/~]|\.\.(?:\/|$))/.test(place) : root !== '/' && root !== '~' && isWithin(root, place))
    return 'ordinary';
  if (root === '.' ? /^[./]+$/.test(place) : isWithin(place, root)) return 'vital';
  if (root === '.' && USUAL_WORKSPACE.test(place)) return 'ordinary';
  if (DISPOSABLE.test(place)) return 'ordinary';
  return (SYSTEM.test(place) && !INSTALLED.test(place)) || PERSONAL.test(place) ? 'vital' : 'outside';
}

export const isDisk = (path: string): boolean =>
  /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|mapper\/|md\d)/.test(path);
