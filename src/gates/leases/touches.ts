import type { Change } from '../../change/change.ts';
import type { Run, Step } from '../../run/run.ts';

/** One use of a file. */
export interface Touch {
  path: string;
  /** Deleting covers moving away, and reaches all that a folder holds. */
  use: 'read' | 'write' | 'delete';
  /** Absent for what the diff shows. */
  run?: Run;
  /** Absent too for what a run only declares. */
  step?: Step;
  /** The id of what the diff leaves at the path, so that a waiver lapses when that changes. */
  content?: string;
}

export const touchesOfChange = ({ files }: Change): Touch[] =>
  files.flatMap(({ path, oldPath, after }) =>
    [...new Set([path, oldPath])].map((path): Touch => ({ path, use: 'write', content: after?.id })),
  );

/** Who did it, to open a finding's message. */
export function describeTouch({ path, use, run, step }: Touch): string {
  const verb = { read: 'reads', write: 'writes', delete: 'removes' }[use];
  return `${step ? `Step ${step.number}` : run ? 'The run' : 'The change'} ${verb} \`${path}\``;
}

export const placeOf = ({ path, run, step }: Touch) => ({ path, run: run?.run_id, step: step?.number });

/**
 * The repository paths that a touch may mean. Where a run does not say where it worked,
 * an absolute path could have the repository's root at any of its folders.
 */
export function readingsOf({ path, run }: Touch): string[] {
  if (
    !run ||
    run.cwd ||
    !/^[/~]/.test(path) ||
    /^\/(?:tmp|usr|etc|dev)\/|\/(?:node_modules|site-packages)\//.test(path)
  )
    return [path];
  const folders = path.split('/').slice(0, DEEPEST_ROOT);
  return [path, ...folders.slice(0, -1).map((_, at) => path.slice(folders.slice(0, at + 1).join('/').length + 1))];
}

const DEEPEST_ROOT = 12;
