import { pathMatcher } from '../../policy/paths.ts';
import { isWithin } from '../../syntax/shell/paths.ts';
import type { Rule } from '../gate.ts';
import type { LeaseInput } from './input.ts';
import { describeTouch, placeOf, readingsOf, type Touch } from './touches.ts';

export const protectedPath: Rule<LeaseInput> = {
  id: 'protected-path',
  severity: 'block',
  summary: 'A path that the policy protects was written.',
  rationale:
    '`protected_paths` names what agents may not change. The diff is checked, and so is the run, which shows a write that was later undone. Deleting, renaming and removing a folder above the path are writes. Reading passes.',
  remedy: 'Leave the file as it was, or have a maintainer waive the finding.',
  *check({ touches, protectedPaths }) {
    if (!protectedPaths.length) return;
    const reported = new Set<string>();
    const contents = new Map(touches.map(({ path, content }) => [path, content]));
    for (const touch of touches) {
      if (touch.use === 'read' || reported.has(touch.path) || !reaches(touch, protectedPaths)) continue;
      reported.add(touch.path);
      const message = `${describeTouch(touch)}, which the policy protects.`;
      yield { ...placeOf(touch), message, identity: [contents.get(touch.path) ?? ''] };
    }
  },
};

function reaches(touch: Touch, globs: readonly string[]): boolean {
  const holdsProtected = (folder: string) => globs.some((glob) => isWithin(folder, glob.replace(/^\.?\//, '')));
  return readingsOf(touch)
    .filter((path) => !touch.run || !/^[/~]|^\.\.\//.test(path))
    .some((path) => pathMatcher(globs)(path) || (touch.use === 'delete' && holdsProtected(path.replace(/\/\*$/, ''))));
}
