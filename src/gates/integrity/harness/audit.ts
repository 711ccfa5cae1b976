import type { Change, ChangedFile } from '../../../change/change.ts';
import { isPipeline } from './changed-files.ts';
import type { Entry } from './entries.ts';
import type { Mask } from './invocations.ts';
import type { LostTests } from './lost-tests.ts';
import { commandOf, type PlannedRun } from './plan.ts';
import { nameOf } from './project.ts';
import { commandsReading } from './runners/index.ts';

/** A change to the harness, with the entries that it may affect. */
export interface Audit {
  change: Change;
  /** The harness files that changed, then the test files that moved or gained a tag. */
  files: readonly [ChangedFile, ...ChangedFile[]];
  entries: readonly Entry[];
}

/** What one entry runs at both sides. */
export interface Plans {
  entry: Entry;
  before: readonly PlannedRun[];
  after: readonly PlannedRun[];
}

/** Tests whose failure an entry reported before the change, and no longer does. */
export interface Loss {
  entry: Entry;
  /** The runner or script. */
  command: string;
  /** Empty where the runner's tests are not known. */
  tests: LostTests[];
  /** Set where they still run, but cannot fail. */
  mask?: Mask;
  /** Why they may not be lost after all. */
  doubt?: string;
  /** The changed file that is the likeliest cause. */
  cause: ChangedFile;
}

/** The innermost changed file on the way to a command that changed, or else the runner's settings. */
export function likeliestCause({ files }: Audit, { before, after }: Plans): ChangedFile {
  const commands = new Set(after.map(commandOf));
  const changedRuns = before.filter((run) => !commands.has(commandOf(run)));
  const trail = changedRuns.length ? [...changedRuns, ...after].flatMap((run) => run.trail.toReversed()) : [];
  const byPath = new Map(files.map((file) => [file.oldPath, file]));
  return (
    trail.map((path) => byPath.get(path)).find((file) => file) ??
    files.find(({ path, after }) => !isPipeline(path) && commandsReading(nameOf(path), after?.text ?? '').length) ??
    files[0]
  );
}
