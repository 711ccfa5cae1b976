import { sha256Hex } from '../hash.ts';

/** An attached run is a commit with this one file, at `refs/aegis/runs/COMMIT/NAME`. */
export const RUN_FILE = 'run.json';
export const RUN_REFS = 'refs/aegis/runs';

/** A run keeps its name as it grows, so attaching it again replaces it. */
export function runRef(commit: string, runId: string): string {
  return `${RUN_REFS}/${commit}/${sha256Hex(runId).slice(0, 16)}`;
}
