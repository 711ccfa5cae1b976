import { sha256Hex } from '../hash.ts';

export const CONTEXT_PREFIX = 'aegis/';

const NAME_LENGTH = 200;

/**
 * The name of the commit status for a target branch, so that a pass against one branch never counts for another.
 * GitHub ignores case in it, so a name that could be taken for another's gets a digest. No branch has a space.
 */
export function statusContext(target: string): string {
  const name = target.replace(/[^\x21-\x7e]/gu, '?').slice(0, NAME_LENGTH);
  if (name === target && name === name.toLowerCase()) return CONTEXT_PREFIX + name;
  return `${CONTEXT_PREFIX}${name} ${sha256Hex(target).slice(0, 24)}`;
}
