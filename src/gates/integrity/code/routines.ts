import type { Program, Routine } from '../../../syntax/tree.ts';
import { lastName } from '../../../syntax/walk.ts';
import { visitProduct } from './offences.ts';

/** The named functions of a file's product, by their name and that of their class. */
export function routinesOf(program: Program | undefined): Map<string, Routine> {
  const routines = new Map<string, Routine>();
  if (!program) return routines;
  visitProduct(program, (node, ancestors) => {
    const parent = ancestors.at(-1);
    const name =
      node.kind === 'function'
        ? (node.name ?? (parent?.kind === 'assign' ? lastName(parent.target) : undefined))
        : undefined;
    if (node.kind !== 'function' || !name) return;
    const owner = node.owner ?? ancestors.findLast((outer) => outer.kind === 'class')?.name;
    routines.set(owner ? `${owner}.${name}` : name, { ...node, name });
  });
  return routines;
}
