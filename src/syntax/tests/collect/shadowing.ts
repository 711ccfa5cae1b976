import type { Node } from '../../tree.ts';
import { contains, dottedName, isOperation, lastName, stringValue } from '../../walk.ts';
import { definedName } from '../scope.ts';
import { keyOf } from '../terms.ts';

/** The names whose earlier definitions a Python statement does away with. */
function displacedBy(node: Node): (string | undefined)[] {
  if (isOperation(node, 'delete_statement'))
    return node.operands.flatMap((one) => (one.kind === 'collection' ? one.items : one)).map(dottedName);
  if (node.kind === 'call' && keyOf(node.callee) === 'globals().pop') return [stringValue(node.args[0])];
  if (node.kind !== 'assign') return [definedName(node)];
  const { target, value } = node;
  if (lastName(target) === '__test__') return keyOf(value) === 'false' ? [dottedName(target)?.split('.').at(-2)] : [];
  // `test = wrap(test)` only decorates it.
  const wraps =
    value?.kind === 'call' &&
    !/skip|xfail/.test(keyOf(value.callee)) &&
    contains(value.args, (arg) => keyOf(arg) === keyOf(target));
  return wraps || !value ? [] : [definedName(node)];
}

/** For each name, the last statement that defines or removes it. */
export function lastDefinitions(body: readonly Node[]): Map<string, Node> {
  const last = new Map<string, Node>();
  for (const node of body) for (const name of displacedBy(node)) if (name) last.set(name, node);
  return last;
}
