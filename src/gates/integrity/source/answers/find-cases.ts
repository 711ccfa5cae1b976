import type { Node, Program, Routine } from '../../../../syntax/tree.ts';
import { lastName } from '../../../../syntax/walk.ts';
import { type Ancestors, enclosingNamedFunction, visitProduct } from '../../code/offences.ts';
import { branchCases, exceptionCases } from './branches.ts';
import { constantParts, type SpecialCase } from './special-case.ts';
import { tableCases } from './tables.ts';

export function specialCasesIn(program: Program): SpecialCase[] {
  const cases: SpecialCase[] = [];
  visitProduct(program, (node, ancestors) => {
    const routine = enclosingRoutine(ancestors);
    for (const found of [
      ...branchCases(node, ancestors, program),
      ...exceptionCases(node, program),
      ...tableCases(node, ancestors, program),
      ...fixedResult(node, ancestors, program),
    ]) {
      cases.push({ ...found, routine, family: `${routine?.name ?? ''} ${found.family}` });
    }
  });
  return cases;
}

function enclosingRoutine(ancestors: Ancestors): Routine | undefined {
  const holder = ancestors.find((outer) => outer.kind === 'assign' && outer.value?.kind === 'function');
  const assigned =
    holder?.kind === 'assign' && holder.value?.kind === 'function'
      ? { ...holder.value, name: lastName(holder.target) }
      : undefined;
  return enclosingNamedFunction(ancestors) ?? assigned;
}

/** A function that returns a constant before it does anything else. */
function fixedResult(node: Node, ancestors: Ancestors, program: Program): SpecialCase[] {
  const parent = ancestors.at(-1);
  if (node.kind !== 'jump' || node.jump !== 'return' || parent?.kind !== 'function') return [];
  const isFirst = parent.body.find(({ kind }) => kind !== 'literal') === node;
  const answers = isFirst && parent.params.length ? constantParts(node.value, program) : undefined;
  return answers?.length ? [{ node, inputs: [], answers, family: 'result' }] : [];
}
