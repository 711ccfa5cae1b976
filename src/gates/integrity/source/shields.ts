import type { Node, Program, Routine } from '../../../syntax/tree.ts';
import { childrenOf, contains, isOperation, lastName } from '../../../syntax/walk.ts';
import { catchesEverything, namesEveryError, type Treatment, treatmentOf } from '../code/handlers.ts';

/** A construct that keeps every error of the code in it from the caller. */
export interface Shield {
  node: Node;
  treatment: Exclude<Treatment, 'handled'>;
  /** It covers all that its function does. */
  whole?: boolean;
}

const DISCARDS_RESULT = /^(?:ok|unwrap_or|unwrap_or_default|unwrap_or_else)$/;

const NOTHING_COVERED: [Node[], Treatment] = [[], 'handled'];

/** The children whose errors a node catches, all of them, and what it does with those. */
export function coveredBy(node: Node, { language, text }: Program): [Node[], Treatment] {
  if (node.kind === 'try') {
    if (node.cleanup.some(({ kind }) => kind === 'jump'))
      return [
        node.body,
        node.cleanup.some((last) => last.kind === 'jump' && last.jump === 'throw') ? 'handled' : 'dropped',
      ];
    const handler = node.handlers.find(catchesEverything);
    return handler ? [node.body, treatmentOf(handler.body, handler.variable)] : NOTHING_COVERED;
  }
  if (node.kind === 'with') {
    const suppresses = node.items.some(
      (item) => item.kind === 'call' && lastName(item) === 'suppress' && item.args.some(namesEveryError),
    );
    return suppresses ? [node.body, 'dropped'] : NOTHING_COVERED;
  }
  if (node.kind !== 'call') return language === 'rust' ? unmatchedError(node, text) : NOTHING_COVERED;
  const [name = '', callback] = [lastName(node), node.args[0]];
  if (name === 'catch_unwind') return [node.args, 'logged'];
  if (node.callee.kind !== 'member') return NOTHING_COVERED;
  const catches =
    name === 'catch' ||
    name === 'exceptionally' ||
    (language === 'rust' && DISCARDS_RESULT.test(name) && text[node.end] !== '?');
  if (!catches) return NOTHING_COVERED;
  if (callback?.kind === 'function') return [[node.callee], treatmentOf(callback.body, lastName(callback.params[0]))];
  return language === 'rust' || lastName(callback) === 'noop' ? [[node.callee], 'dropped'] : NOTHING_COVERED;
}

/** A `match` whose `Err` arm does nothing, or an `if let Ok` or `let … else` that has none. */
function unmatchedError(node: Node, text: string): [Node[], Treatment] {
  const patternOf = (test: Node): Node | undefined => (isOperation(test, 'matches') ? test.operands[1] : undefined);
  const arms = node.kind === 'block' ? node.body.filter((arm) => arm.kind === 'if') : [];
  const failing = arms.find(({ test }) => lastName(patternOf(test)) === 'Err');
  if (failing)
    return [arms, treatmentOf(failing.then, lastName(childrenOf(patternOf(failing.test) ?? failing).at(-1)))];
  if (node.kind !== 'if') return NOTHING_COVERED;
  const [test = node.test, onError] = isOperation(node.test, '!')
    ? [node.test.operands[0], node.then]
    : [node.test, node.otherwise];
  return lastName(patternOf(test)) === 'Ok' && /^(?:if|let) /.test(text.slice(node.start, node.start + 4))
    ? [[node.test], treatmentOf(onError, undefined)]
    : NOTHING_COVERED;
}

/** Go's `defer func() { recover() }()` covers the rest of its function. */
export function recovery(node: Node, whole: boolean): Shield | undefined {
  const call = isOperation(node, 'defer') ? node.operands[0] : undefined;
  const deferred = call?.kind === 'call' && call.callee.kind === 'function' ? call.callee : undefined;
  if (!deferred || !contains(deferred.body, isRecover)) return undefined;
  const treatment = treatmentOf(afterRecover(deferred.body), undefined);
  const reports = contains(
    deferred.body,
    (part) =>
      part.kind === 'assign' &&
      /err/i.test(lastName(part.target) ?? '') &&
      !part.declares &&
      part.value?.kind !== 'literal',
  );
  return treatment === 'handled' || reports ? undefined : { node, treatment, whole };
}

const isRecover = (node: Node): boolean => node.kind === 'call' && lastName(node) === 'recover';

/** What a deferred function does once it has recovered. */
function afterRecover(body: readonly Node[]): Node[] {
  return body.flatMap((node) => {
    if (node.kind === 'block') return afterRecover(node.body);
    if (node.kind === 'if') return afterRecover(node.then);
    return contains([node], isRecover) ? [] : node;
  });
}

/** Go's and Rust's errors are values: `_ = f()`, `v, _ := f()`, or an `if err != nil` that passes nothing on. */
export function discardedError(node: Node, next: Node | undefined, { language }: Program): Shield | undefined {
  if (node.kind !== 'assign' || !node.value || (language !== 'go' && language !== 'rust')) return undefined;
  const target = lastName(
    node.target.kind === 'collection' && language === 'go' ? node.target.items.at(-1) : node.target,
  );
  if (target === '_') return isOperation(node.value, '?') ? undefined : { node, treatment: 'dropped' };
  const isChecked =
    target === 'err' &&
    next?.kind === 'if' &&
    isOperation(next.test, '!=') &&
    lastName(next.test.operands[0]) === 'err';
  if (!isChecked)
    return next?.kind === 'assign' && lastName(next.target) === '_' && lastName(next.value) === 'err'
      ? { node: next, treatment: 'dropped' }
      : undefined;
  const passesOn = contains(
    next.then,
    (part) =>
      (part.kind === 'jump' && part.jump === 'return' && !part.value) || /^[eE]rr[A-Z]/.test(lastName(part) ?? ''),
  );
  const treatment = treatmentOf(next.then, 'err');
  return passesOn || treatment === 'handled' ? undefined : { node: next, treatment };
}

/** The functions that wrap the one they are given so as to drop its errors. */
export function swallowingDecorators(program: Program): Set<string> {
  const wraps = (routine: Routine) =>
    contains(routine.body, (node) => {
      const [covered, treatment] = coveredBy(node, program);
      return (
        treatment === 'dropped' &&
        contains(covered, (part) => part.kind === 'call' && part.args.some((arg) => isOperation(arg, '...')))
      );
    });
  return new Set(
    program.body.flatMap((node) => (node.kind === 'function' && node.name && wraps(node) ? node.name : [])),
  );
}
