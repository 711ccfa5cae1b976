import type { Run } from '../run/run.ts';
import type { Change } from './change.ts';
import { changeBetween, type Files } from './in-memory.ts';

/** The change that the runs' own patches describe, if any has one. */
export function inlineChange(runs: readonly Run[]): Change | undefined {
  const patched = runs.filter((run) => run.code_patch_after !== undefined);
  if (!patched.length) return undefined;
  const [before, after]: [Files, Files] = [Object.create(null), Object.create(null)];
  patched.forEach(({ code_patch_path, code_patch_before, code_patch_after = '' }, index) => {
    const path = code_patch_path ?? (index ? `patch_${index + 1}.py` : 'patch.py');
    if (code_patch_before !== undefined) before[path] ??= code_patch_before;
    after[path] = code_patch_after;
  });
  return changeBetween(before, after, 'inline');
}
