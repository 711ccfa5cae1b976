/** Whether a variable is ever put to use, which decides whether what is kept in it can fail a test. */
import { memoised } from '../../../memo.ts';
import type { Node } from '../../tree.ts';
import { lastName, walk } from '../../walk.ts';
import type { Path } from './path.ts';

export const COLLECTS = /^(append|push|add)$/;

/** The names in a function that are more than assigned or added to. */
const namesReadIn = memoised((routine: Node): Set<string> => {
  const names = new Set<string>();
  walk([routine], (node, parent) => {
    const isWritten = parent?.kind === 'assign' ? parent.target === node : COLLECTS.test(lastName(parent) ?? '');
    if (node.kind === 'name' && (!isWritten || parent?.kind === 'call')) names.add(node.name);
  });
  return names;
});

/** Whether a local variable is one that none of the running functions reads. */
export function isUnread(variable: Node, { recording: { active } }: Path): boolean {
  if (variable.kind !== 'name' || !active.size) return false;
  return ![...active].some((routine) => namesReadIn(routine).has(variable.name));
}
