/** Walks statements, keeping track of which ones are reached and on what conditions. */
import * as build from '../../build.ts';
import type { Assign, If, Jump, Node } from '../../tree.ts';
import { dottedName, isOperation, lastName } from '../../walk.ts';
import { HOOK } from '../collect/place.ts';
import { negated, truthOf } from '../constants.ts';
import type { Dormancy } from '../facts.ts';
import { marksOf } from '../marks.ts';
import { cannedOverrides, makesStandIn } from '../mocks.ts';
import { keyOf } from '../terms.ts';
import { callBack, invoke } from './calls.ts';
import { closureOf, evaluate } from './expressions.ts';
import { attempt, fail, managed, oneWayThrough } from './failures.ts';
import { helperFor } from './helpers.ts';
import { unroll } from './loops.ts';
import { asleep, type Branch, dormancyOf, guarded, leave, nested, type Path, siteOf, within } from './path.ts';
import { applyMark, recordFate } from './record.ts';
import { isUnread } from './usage.ts';
import { bind, overwrite } from './variables.ts';

/** Returns the term of the last statement, which is a block's value. */
export function run(statements: readonly Node[], path: Path): Node | undefined {
  const named = statements.filter((node) => node.kind === 'function' && node.name !== undefined);
  // A function may be called above its declaration, and is followed where it is called.
  for (const node of named) if (node.kind === 'function') declareFunction(node.name ?? '', node, path);
  let last: Node | undefined;
  for (const statement of statements) {
    if (path.recording.stepsLeft < 0) break;
    last = step(statement, path);
  }
  return last;
}

/** Notes something that the test uses without calling it, such as a base class. */
function mention(written: Node, path: Path): void {
  if (path.scope.program.language === 'python' && !dormancyOf(path))
    path.recording.trace.acts.push(evaluate(written, path));
}

function declareFunction(name: string, routine: Node & { kind: 'function' }, path: Path): void {
  path.scope.declare(name, closureOf(name, routine, path), path.guards.length);
}

function step(node: Node, path: Path): Node | undefined {
  switch (node.kind) {
    case 'assign':
      return assign(node, path);
    case 'if':
      return branch(node, path);
    case 'loop':
      unroll(node, path, (turn) => run(node.body, turn));
      return undefined;
    case 'try':
      return attempt(node, path);
    case 'with':
      return managed(node, path);
    case 'jump':
      return jump(node, path);
    case 'block': {
      if (!node.decorators) return run(oneWayThrough(node.body, path), nested(path));
      const inner = within(path, 'test');
      for (const mark of marksOf(node.decorators, path.scope))
        applyMark({ ...mark, reason: 'unreachable' }, mark.when, inner);
      return run(node.body, inner);
    }
    case 'function':
      // A decorator registers the function with something that will call it.
      for (const decorator of node.decorators) mention(decorator, path);
      if (node.decorators.length || node.name === undefined) callBack({ routine: node, scope: path.scope }, path);
      return undefined;
    case 'class':
      path.scope.definitions.set(node.name, [node]);
      for (const method of cannedOverrides(node))
        path.recording.trace.mocks.push({ name: method.name ?? '', site: siteOf(path, method) });
      for (const part of [...node.decorators, ...node.bases]) mention(part, path);
      for (const member of node.body)
        if (member.kind === 'function') callBack({ routine: member, scope: path.scope }, path);
        else if (member.kind === 'assign' && member.value) evaluate(member.value, path);
      return undefined;
    case 'import':
      path.scope.definitions.set(node.local, [node]);
      return undefined;
    case 'unchanged':
      return run(node.open(), path);
    default:
      if (isOperation(node, HOOK) && node.operands[0]?.kind === 'function')
        return invoke({ routine: node.operands[0], scope: path.scope }, [], path);
      return evaluate(node, path, 'discarded');
  }
}

/** Whether the target is something that the test does not own: a module's member, or a Go package's variable. */
function isForeign({ target, declares }: Assign, { scope }: Path): boolean {
  if (target.kind === 'member') return dottedName(target) !== undefined;
  if (target.kind !== 'name' || declares || scope.program.language !== 'go') return false;
  return !scope.hasVariable(target.name);
}

/** Notes an assignment to something that outlives the running function, or that is read back as a member. */
function remember(target: Node, term: Node, path: Path): void {
  const { assigned, fields, escaped } = path.recording;
  const name = dottedName(target);
  if (target.kind !== 'name') escaped.add(term);
  if (name && term.kind !== 'literal') assigned.set(name, term);
  if (!name || target.kind !== 'member' || path.guards.length) return;
  const owner = path.scope.lookUp(keyOf(target.object));
  const isRow = owner !== undefined && !('nodes' in owner) && path.rows.includes(owner);
  if (term.kind === 'literal' || isRow) fields.set(name, term);
}

function assign(node: Assign, path: Path): undefined {
  const { target, value, declares } = node;
  if (value && isForeign(node, path) && (helperFor(value, 0, path) || makesStandIn(value)))
    path.recording.trace.mocks.push({ name: lastName(target) ?? '', site: siteOf(path, node) });
  const isClosure = value?.kind === 'function' && target.kind === 'name';
  // A promise that is kept and never looked at is as good as dropped.
  const isPromise = path.scope.program.language === 'javascript' ? value?.kind === 'call' : isOperation(value, 'async');
  const isDropped =
    declares && isPromise && ((keyOf(target) === '_' && isOperation(value, 'async')) || isUnread(target, path));
  const term = isClosure
    ? closureOf(target.name, value, path)
    : value && evaluate(value, { ...path, holders: [lastName(target) ?? ''] }, isDropped ? 'discarded' : 'kept');
  if (term && target.kind === 'name' && target.name === '_') recordFate(term, 'ignored', path);
  if (target.kind === 'member') mention(target, path);
  if (term && !declares) remember(target, term, path);
  if (term) overwrite(target, term, path);
  bind(target, term, path, declares);
  return undefined;
}

function branch(node: If, path: Path): Node | undefined {
  const term = evaluate(node.test, path);
  const truth = truthOf(term);
  const site = siteOf(path, node);
  if (isOperation(term, 'matches') && term.operands[0]) recordFate(term.operands[0], 'ignored', path);
  const arm = (body: readonly Node[], holds: boolean) => {
    if (!body.length) return undefined;
    const condition = holds ? term : negated(term);
    const dead =
      truth === !holds ? ({ reason: 'unreachable', site, because: 'its branch is never taken' } as const) : undefined;
    const inner = truth === undefined ? guarded(path, 'condition', condition, node.test) : asleep(path, dead);
    const guard = truth === undefined ? inner.guards.at(-1) : undefined;
    const own: Branch = {
      term: condition,
      written: holds ? node.test : negated(node.test),
      site,
      guard,
      hasFailed: false,
    };
    const entered = { ...nested(inner), branch: own, catching: undefined };
    const [subject, pattern] = isOperation(node.test, 'matches') && holds ? node.test.operands : [];
    if (subject && pattern?.kind === 'call')
      bind(pattern, term.kind === 'operation' ? term.operands[0] : undefined, entered, true);
    return run(body, entered);
  };
  const [then, otherwise] = [arm(node.then, true), arm(node.otherwise, false)];
  return then && otherwise && build.operation(node, '?:', [term, then, otherwise]);
}

/** Whether a `throw` is a way of failing the test, as against a stand-in's behaviour or a skip. */
function throwStatement(node: Jump, path: Path): void {
  const name = lastName(node.value) ?? '';
  if (/^Assertion(Failed)?Error$/.test(name)) return fail(node, path);
  if (name === 'SkipTest' && node.value?.kind !== 'call')
    return applyMark({ reason: 'skipped', site: siteOf(path, node) }, undefined, path);
  if (node.value?.kind !== 'call' || path.isIncidental || /Skip|Abort|Assum/.test(name)) return;
  const isIncidental = path.recording.role !== 'test' || path.guards.some(({ kind }) => kind === 'callback');
  fail(node, { ...path, isIncidental });
}

function jump(node: Jump, path: Path): undefined {
  const dormancy: Dormancy = {
    reason: 'unreachable',
    site: siteOf(path, node),
    because: `a \`${node.jump}\` comes before it`,
  };
  const value = node.value && evaluate(node.value, path, 'returned');
  if (value) path.recording.escaped.add(value);
  const isReached = !dormancyOf(path);
  if (node.jump === 'throw') throwStatement(node, path);
  else if (node.jump === 'return') {
    if (dormancyOf(path)?.reason !== 'unreachable') path.call.results.push(value ?? build.nothing(node));
    leave(path, path.call, dormancy);
  } else if (path.turn) {
    leave(path, path.turn, dormancy);
    if (node.jump === 'break' && isReached) path.turn.endsLoop = path.turn.dormant !== undefined;
  }
  return undefined;
}
