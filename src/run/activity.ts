import { gathered } from '../group.ts';
import { memoised } from '../memo.ts';
import type { Command } from '../syntax/shell/command.ts';
import { resolvePath } from '../syntax/shell/paths.ts';
import { type Access, commandAccess } from './activity/command-access.ts';
import { Shells } from './activity/shells.ts';
import { type ActivityKind, type Edit, readCall } from './activity/tool-call.ts';
import { pathInRun, rootOf } from './activity/workspace.ts';
import type { Run, Step } from './run.ts';

export type { ActivityKind, Edit };

/**
 * What one step did, or tried to do: see `tookEffect`.
 * Paths are normalised, and relative to the run's `cwd` where they lie in it. One from a shell may be a glob or a folder.
 */
export interface Activity {
  step: Step;
  kind: ActivityKind;
  /** The shell script that it ran. */
  script?: string;
  commands: readonly Command[];
  /** The script is past the shell reader's limits, so `commands` lacks some. */
  incomplete: boolean;
  reads: readonly string[];
  /** Created, changed, moved or deleted. */
  writes: readonly string[];
  /** Those of `writes` that it deleted or moved away. */
  deletes: readonly string[];
  /** The text that it replaced and wrote, where the call shows that. */
  edits: readonly Edit[];
  /** The addresses given to a tool that is not a shell. */
  urls: readonly string[];
}

/** What each step of a run did, in order. */
export const activitiesOf = memoised((run: Run): readonly Activity[] => {
  const shells = new Shells(run);
  return (run.tool_trajectory ?? []).map((step) => activityOf(step, run, shells));
});

/** False for a call that was refused, and for an edit or a read that failed. A failed script may have done part of its work. */
export const tookEffect = ({ step, kind }: Activity): boolean =>
  step.status !== 'denied' && (kind === 'shell' || step.status !== 'error');

export function activityOf(step: Step, run: Run, shells = new Shells(run)): Activity {
  const call = readCall(step);
  const root = rootOf(run);
  const start = step.cwd ? resolvePath(root, step.cwd) : root;
  const accesses: [directory: string, access: Access][] = [[start, call]];
  const scripts = call.scripts.map((script) => shells.run(step, script, start));
  const commands = gathered(scripts, ({ commands }) => commands);
  for (const command of commands) if (!command.remote) accesses.push([command.cwd, commandAccess(command)]);

  const paths = (use: 'reads' | 'writes' | 'deletes') => {
    const all = gathered(accesses, ([directory, access]) => access[use].map((path) => pathInRun(run, path, directory)));
    return all.length > 1 ? [...new Set(all)] : all;
  };
  const edits = gathered(accesses, ([directory, access]) =>
    access.edits.map((edit) => ({ ...edit, path: pathInRun(run, edit.path, directory) })),
  );
  const script = call.scripts.length ? call.scripts.map(({ text }) => text).join('\n') : undefined;
  const { kind, urls } = call;
  return {
    step,
    kind,
    script,
    commands,
    incomplete: scripts.some(({ incomplete }) => incomplete),
    reads: paths('reads'),
    writes: paths('writes'),
    deletes: paths('deletes'),
    edits,
    urls,
  };
}
