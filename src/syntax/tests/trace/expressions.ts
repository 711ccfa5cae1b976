/** Gives an expression's term: the expression with its variables, helpers and table rows replaced by their values. */
import * as build from '../../build.ts';
import type { Member, Name, Node, Operation, Routine } from '../../tree.ts';
import { stringValue } from '../../walk.ts';
import { recognise } from '../assertions/recognise.ts';
import { truthOf } from '../constants.ts';
import type { Definition } from '../scope.ts';
import { removalOf } from '../tables.ts';
import { uncertain } from '../terms.ts';
import { traceAssertion } from './assertions.ts';
import { callBack, traceCall } from './calls.ts';
import { recovers } from './failures.ts';
import { definitionIn, memberDefinition } from './helpers.ts';
import { asleep, neverCalled, type Path, regionAt, siteOf } from './path.ts';
import { recordFate } from './record.ts';
import { run } from './statements.ts';
import { disturb, elementOf, fieldOf, removeKey } from './variables.ts';

/** A table that loses more rows than this, one by one, can no longer be listed. */
const MOST_REMOVALS = 32;

/** What becomes of an expression's value. `awaited` is an `await` whose own value is discarded. */
export type Use = 'discarded' | 'awaited' | 'kept' | 'returned' | 'operand';

/** A term that stands for a function of the test's own. */
export function closureOf(name: string, routine: Routine, { recording, scope }: Path): Node {
  const term = build.name(routine, name);
  recording.closures.set(term, { routine, scope });
  return term;
}

/** The value of a constant of the file or suite. One that is assigned more than once stands for itself. */
function constant({ nodes, scope }: Definition, path: Path): Node | undefined {
  const { recording } = path;
  const node = nodes.at(-1);
  const index = node && nodes.length <= MOST_REMOVALS ? removalOf(node)?.index : undefined;
  if (index !== undefined) {
    const table = constant({ nodes: nodes.slice(0, -1), scope }, path);
    return table?.kind === 'collection' ? { ...table, items: table.items.toSpliced(index, 1) } : undefined;
  }
  if (node?.kind !== 'assign' || !node.value || node.value.kind === 'function' || recording.active.has(node))
    return undefined;
  if (!scope.isTestCode || (nodes.length > 1 && node.value.kind !== 'collection')) return undefined;
  let term = recording.constants.get(node);
  if (!term) {
    recording.active.add(node);
    const locals = scope.child();
    const regions = { test: regionAt(path), call: regionAt(path), turn: undefined };
    const value = evaluate(node.value, {
      ...path,
      ...regions,
      scope: locals,
      locals,
      dormant: undefined,
      isQuiet: true,
    });
    // Hooks and other tests can fill an empty collection, or count in a variable.
    const isVariable = /^(let|var) /.test(scope.program.text.slice(node.start, node.start + 4));
    const isChangeable = value.kind === 'collection' ? !value.items.length : value.kind === 'literal' && isVariable;
    recording.constants.set(node, (term = isChangeable ? uncertain(value) : value));
    recording.active.delete(node);
  }
  return term;
}

function variable(node: Name, path: Path): Node {
  const found = path.scope.lookUp(node.name);
  if (found && !('nodes' in found)) return found;
  const prepared = found && path.recording.prepared.get(node.name);
  if (prepared) return uncertain(prepared);
  const origin = found?.nodes.at(-1);
  const definition = definitionIn(node.name, path);
  const value = definition && constant(definition, path);
  return (
    value ??
    (origin?.kind === 'import' && origin.imported && origin.imported !== 'default'
      ? build.name(node, origin.imported)
      : node)
  );
}

function member(node: Member, path: Path, use: Use): Node {
  const assertion = use === 'operand' ? undefined : recognise(node, path.scope);
  if (assertion) return traceAssertion(node, assertion, path, use);
  const { fields, prepared, assigned } = path.recording;
  const name = node.object.kind === 'name' ? `${node.object.name}.${node.name}` : '';
  const shared = /^(self|this)\./.test(name) ? (assigned.get(name) ?? prepared.get(name)) : undefined;
  const known = fields.get(name) ?? (shared && uncertain(shared));
  if (known) return known;
  const definition = memberDefinition(node, path);
  return (definition && constant(definition, path)) ?? fieldOf(evaluate(node.object, path), node.name, node, path);
}

function operation(node: Operation, path: Path, use: Use): Node {
  const { operator, operands } = node;
  const [first, second] = operands;
  if (first && !second && /^(await|[&*?]|async|defer|go|void)$/.test(operator)) {
    if (operator === '&' && path.scope.program.language !== 'rust') disturb(first, path);
    if ((operator === 'go' && !path.recording.waits) || (operator === 'async' && use === 'discarded'))
      return evaluate(first, asleep(path, { reason: 'unawaited', site: siteOf(path, node) }), use);
    const isDropped = use === 'discarded' || use === 'awaited';
    if (operator === 'defer' && recovers(first, path)) return node;
    const term = evaluate(first, path, operator === 'void' ? 'discarded' : isDropped ? 'awaited' : use);
    if (operator === '?') recordFate(term, 'unwrapped', path);
    return term;
  }
  if (first && /^delete/.test(operator)) removeKey(first, path);
  if (operator === 'yield' && first) {
    const term = evaluate(first, path);
    path.call.results.push(term);
    return term;
  }
  if (operator === 'comprehension') return build.operation(node, operator, [comprehended(operands, path)]);
  // `ready && expect(…)` and `ready ? expect(…) : null` are branches.
  if (first && second && use === 'discarded' && /^(&&|\|\||\?:)$/.test(operator)) {
    const [then, otherwise] = operator === '||' ? [[], [second]] : [[second], operands.slice(2)];
    return run([build.branch(node, first, then, otherwise)], path) ?? node;
  }
  const terms = operands.map((operand) => evaluate(operand, path));
  const [a, b, c] = terms;
  if (operator === '[]' && a && b) return elementOf(a, b, node, path);
  const truth = operator === '?:' && a ? truthOf(a) : undefined;
  return (truth !== undefined && (truth ? b : c)) || build.operation(node, operator, terms);
}

/** A comprehension's parts with their outer variables replaced. Its own stay as they are. */
function comprehended([clause]: readonly Node[], path: Path): Node {
  if (clause?.kind === 'loop' && clause.over)
    return build.operation(clause, 'for', [evaluate(clause.over, path), comprehended(clause.body, path)]);
  if (clause?.kind === 'if')
    return build.operation(clause, 'if', [evaluate(clause.test, path), comprehended(clause.then, path)]);
  return clause ? evaluate(clause, path) : build.nothing({ start: 0, end: 0 });
}

export function evaluate(node: Node, path: Path, use: Use = 'operand'): Node {
  path.recording.stepsLeft--;
  switch (node.kind) {
    case 'literal':
      return node;
    case 'name':
      return variable(node, path);
    case 'member':
      return member(node, path, use);
    case 'call':
      return traceCall(node, path, use);
    case 'operation':
      return operation(node, path, use);
    case 'collection':
      return { ...node, items: node.items.map((item) => handedOver(item, path)) };
    case 'pair': {
      const key = evaluate(node.key, path);
      const holders = [path.holders?.[0] ?? '', stringValue(key) ?? ''];
      return { ...node, key, value: handedOver(node.value, { ...path, holders }) };
    }
    case 'function':
      return callBack({ routine: node, scope: path.scope }, path);
    default:
      return run([node], path) ?? (node.kind === 'assign' ? evaluate(node.target, path) : uncertain(node));
  }
}

/** Evaluates an argument. A function that is passed will be called, and an empty collection may be filled. */
export function handedOver(arg: Node, path: Path, parameters?: readonly Node[]): Node {
  if (arg.kind === 'function') return callBack({ routine: arg, scope: path.scope }, path, parameters);
  const term = evaluate(arg, path);
  const closure = path.recording.closures.get(term);
  if (closure) callBack(closure, path, parameters);
  if (term.kind === 'collection' && !term.items.length) disturb(arg, path);
  return term;
}

/** Records, as unreachable, the checks in the test's own functions that nothing called or passed on. */
export function traceUncalled(path: Path): void {
  const { closures, entered, escaped } = path.recording;
  for (const [term, closure] of [...closures]) {
    const { routine, scope } = closure;
    const dormant = neverCalled({ program: scope.program, span: routine });
    if (!entered.has(routine)) callBack(closure, escaped.has(term) ? path : asleep(path, dormant));
  }
}
