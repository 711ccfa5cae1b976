import type { Node, Program } from '../../../syntax/tree.ts';
import { childrenOf, dottedName, isOperation, lastName } from '../../../syntax/walk.ts';
import { isLogging } from '../code/handlers.ts';
import { isTestCode, shapeOf } from '../code/offences.ts';
import { coveredBy, discardedError, recovery, type Shield, swallowingDecorators } from './shields.ts';

/** Something that can fail: a call, by its callee, or a simple statement, by its text. */
export interface Action {
  id: string;
  /** The named function that it is in, or '' at the top level. */
  routine: string;
  shield?: Shield;
  /** What Rust does with its result: `?`, `.unwrap(` or `.expect(`. */
  sequel?: string;
}

const RESULT_USE = /^(?:\s*\.await)?(?:\s*\.(?:ok|map_err|context)\([^;\n]*?\))?\s*(\?|\.unwrap\(|\.expect\()/;

/** Whatever such a handler guards on its way, the caller still gets an error. */
function isRethrowing(node: Node): boolean {
  const last = node.kind === 'handler' ? node.body.at(-1) : undefined;
  return last?.kind === 'jump' && last.jump === 'throw';
}

/** In Go's `value, ok := f()` the second result is no error. */
const asksWhetherFound = (node: Node, { language }: Program): boolean =>
  language === 'go' &&
  node.kind === 'assign' &&
  node.target.kind === 'collection' &&
  /^(?:ok|found|exists|(?:is|has)[A-Z]\w*)$/.test(lastName(node.target.items.at(-1)) ?? '');

/** What each function of a file does, and whether an error in that reaches its caller. */
export function actionsOf(program: Program): Action[] {
  const actions: Action[] = [];
  const decorators = swallowingDecorators(program);

  function visitList(nodes: readonly Node[], routine: string, outer?: Shield, isBody = false): void {
    let shield = outer;
    nodes.forEach((node, at) => {
      shield = recovery(node, at === 0) ?? shield;
      const isWhole =
        isBody &&
        nodes.every(
          (other) =>
            other === node || other.kind === 'literal' || (other.kind === 'jump' && other.value?.kind !== 'call'),
        );
      visit(node, routine, discardedError(node, nodes[at + 1], program) ?? shield, isWhole);
    });
  }

  function visit(node: Node, routine: string, shield: Shield | undefined, whole = false): void {
    if (isTestCode(node, program) || isLogging(node) || isRethrowing(node)) return;
    if (asksWhetherFound(node, program)) return visitList(childrenOf(node).flatMap(childrenOf), routine, shield);
    if (node.kind === 'function') {
      const decorator = node.decorators.find((one) => decorators.has(lastName(one) ?? ''));
      const own: Shield | undefined = decorator
        ? { node: decorator, treatment: 'dropped', whole: true }
        : node.name
          ? undefined
          : shield;
      return visitList(node.body, node.name ?? routine, own, node.name !== undefined && node.body.length < 4);
    }
    if (node.kind === 'assign' && node.value?.kind === 'function')
      return visit({ ...node.value, name: lastName(node.target) }, routine, undefined);
    const sequel =
      program.language === 'rust' ? RESULT_USE.exec(program.text.slice(node.end, node.end + 120))?.[1] : undefined;
    if (node.kind === 'call')
      actions.push({
        id: `call ${dottedName(node.callee) ?? lastName(node)}`,
        routine,
        shield: sequel === '?' ? undefined : shield,
        sequel,
      });
    if (
      (node.kind === 'assign' || node.kind === 'jump') &&
      node.value &&
      node.value.kind !== 'literal' &&
      node.value.kind !== 'name'
    ) {
      actions.push({ id: shapeOf(program, node.value), routine, shield });
    }
    const [covered, treatment] = coveredBy(node, program);
    if (treatment !== 'handled') visitList(covered, routine, { node, treatment, whole });
    const inner = new Set(treatment === 'handled' ? [] : covered);
    // Go drops the error of one call, and not those of the calls that give it its arguments.
    const endsHere = program.language === 'go' && node.kind === 'call' && !isOperation(shield?.node, 'defer');
    visitList(
      childrenOf(node).filter((child) => !inner.has(child)),
      routine,
      endsHere ? undefined : shield,
    );
  }

  visitList(program.body, '');
  return actions;
}
