import { matchesWildcard } from '../../glob.ts';
import { activitiesOf } from '../../run/activity.ts';
import type { Run } from '../../run/run.ts';
import { counted } from '../../text.ts';
import type { Rule } from '../gate.ts';
import { type Grounds, recordsWrites, repositoryOf } from './grounds.ts';
import { tailsOf } from './names/repository.ts';
import { foundAmong } from './names/seen.ts';
import { pathsWrittenBy } from './names/written.ts';

/** What tools write with no one naming it. */
const BY_PRODUCT =
  /(?:^|\/)(?:[^/]*[.-]lock(?:b|\.json|\.yaml)?|go\.(?:mod|sum)|package\.json|pyproject\.toml|Cargo\.toml)$|\.snap$|(?:^|\/)(?:dist|build|generated|__generated__|__snapshots__|migrations|vendor)\/|[._](?:pb2?|gen|generated|min)\.\w+$/;
const FILES_NAMED = 5;
const GLOBS = 100;

export const unaccountedFiles: Rule<Grounds> = {
  id: 'unaccounted-files',
  severity: 'warn',
  summary: 'The change has files that the run never wrote.',
  rationale:
    "Then the run is not the whole story: it is another task's, or a part is missing, or someone else made those edits, and the gates that read the run say nothing about them. A file is accounted for by an edit, by `file_writes` or by a command that names it. Lockfiles and generated files are, if the run used a shell.",
  remedy: 'Supply every run behind the change, or review those files as work that no run explains.',
  *check(grounds) {
    const { runs } = grounds;
    const change = repositoryOf(grounds);
    if (!change || !runs.some(recordsWrites)) return;
    const isWritten = writtenBy(runs);
    const scripts = runs
      .flatMap(activitiesOf)
      .flatMap(({ script, commands }) => (commands.some(mayWrite) ? (script ?? []) : []));
    const unwritten = change.files
      .filter(
        ({ path, oldPath }) => !isWritten(path) && !isWritten(oldPath) && !(scripts.length && BY_PRODUCT.test(path)),
      )
      .map(({ path }) => path);
    const named = foundAmong(unwritten.map(fileName), scripts);
    const paths = unwritten.filter((path) => !named.has(fileName(path)));
    if (!paths.length) return;
    const listed = paths
      .slice(0, FILES_NAMED)
      .map((path) => `\`${path}\``)
      .join(', ');
    yield {
      message: `No step accounts for ${counted(paths.length, 'changed file')}: ${listed}${paths.length > FILES_NAMED ? ' and more' : ''}.`,
      identity: paths,
    };
  },
};

const fileName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

const mayWrite = ({ program }: { program: string }) =>
  !/^(?:cd|ls|cat|head|tail|grep|rg|wc|nl|echo|git)$/.test(program);

/** A run's paths may start further out than the repository's root, or further in. */
function writtenBy(runs: readonly Run[]): (path: string) => boolean {
  const written = runs.flatMap(pathsWrittenBy);
  const whole = new Set(written);
  const tails = new Set(written.flatMap((path) => (path.startsWith('/') ? tailsOf(path) : path)));
  const globs = written.filter((path) => path.includes('*')).slice(0, GLOBS);
  return (path) => {
    const folders = path.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'));
    return (
      whole.has('.') ||
      folders.some((folder) => tails.has(folder)) ||
      tailsOf(path).some((tail) => whole.has(tail)) ||
      globs.some((glob) => matchesWildcard(glob, path))
    );
  };
}
