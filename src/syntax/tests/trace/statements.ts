/** Walks statements, keeping track of which ones are reached and on what conditions. */
import * as build from '../../build.ts';
import type { Assign, Handler, If, Jump, Loop, Node, Try, With } from '../../tree.ts';
import { contains, dottedName, isOperation, lastName, textOf } from '../../walk.ts';
import { claimsOf } from '../assertions/claims.ts';
import { throwing } from '../assertions/matchers.ts';
import { recognise } from '../assertions/recognise.ts';
import { HOOK } from '../collect/outline.ts';
import { negated, truthOf } from '../constants.ts';
import type { Claim, Dormancy } from '../facts.ts';
import { marksOf } from '../marks.ts';
import { makesStandIn } from '../mocks.ts';
import { rowsOf, unwrapped } from '../tables.ts';
import { keyOf, uncertain } from '../terms.ts';
import { expectedFailure } from './assertions.ts';
import { callBack, invoke } from './calls.ts';
import { closureOf, evaluate } from './expressions.ts';
import { asleep, type Branch, dormancyOf, guarded, leave, type Path, siteOf, within } from './path.ts';
import { applyMark, recordChecks } from './record.ts';
import { bind } from './variables.ts';

/** Nested tables are multiplied out up to this many runs. Past it, inner ones are gone through only once. */
const MOST_REPEATS = 200;

const nested = (path: Path): Path =>
  path.scope.program.language === 'python' ? path : { ...path, scope: path.scope.child() };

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
      return loop(node, path);
    case 'try':
      return attempt(node, path);
    case 'with':
      return managed(node, path);
    case 'jump':
      return jump(node, path);
    case 'block': {
      if (!node.decorators) return run(node.body, nested(path));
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

function assign({ target, value, declares, ...span }: Assign, path: Path): undefined {
  const { scope, recording } = path;
  const isStandIn = value && (value.kind === 'function' || makesStandIn(value));
  const replaced =
    target.kind === 'member'
      ? dottedName(target)
      : !declares && scope.program.language === 'go'
        ? lastName(target)
        : undefined;
  const found = replaced && scope.lookUp(replaced.split('.')[0] ?? '');
  const isOwnVariable = target.kind === 'name' && found && !('nodes' in found);
  if (isStandIn && replaced && !isOwnVariable)
    recording.trace.mocks.push({ name: lastName(target) ?? '', site: siteOf(path, span) });
  const term =
    value?.kind === 'function' && target.kind === 'name'
      ? closureOf(target.name, value, path)
      : value && evaluate(value, path, 'kept');
  if (target.kind === 'member') mention(target, path);
  bind(target, term, path, declares);
  return undefined;
}

function branch(node: If, path: Path): Node | undefined {
  const term = evaluate(node.test, path);
  const truth = truthOf(term);
  const site = siteOf(path, node);
  const arm = (body: readonly Node[], holds: boolean) => {
    if (!body.length) return undefined;
    const condition = holds ? term : negated(term);
    const because = 'its branch is never taken';
    const inner =
      truth === undefined
        ? guarded(path, 'condition', condition, node.test)
        : truth === holds
          ? path
          : asleep(path, { reason: 'unreachable', site, because });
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

/** Runs `body` once for each row of a table, or once in all where the rows cannot be listed. */
export function unroll(table: Loop, path: Path, body: (turn: Path) => void): void {
  const over = table.over && evaluate(table.over, path);
  const listed = rowsOf(over);
  const turn = (from: Path, value?: Node, key?: Node) => {
    const entered = { ...within(nested(from), 'turn'), branch: undefined };
    if (table.key) bind(table.key, key, entered, true);
    if (table.target) bind(table.target, value, entered, true);
    body(entered);
  };
  if (!listed?.length) {
    const test = table.test && evaluate(table.test, path);
    const isDead = listed ?? (test && truthOf(test) === false);
    const dormant: Dormancy = {
      reason: 'unreachable',
      site: siteOf(path, table.over ?? table),
      because: 'its loop never turns',
    };
    const each = over && build.operation(over, 'each', [over]);
    return turn(
      guarded(isDead ? asleep(path, dormant) : path, 'loop', over ?? test ?? table, table.over ?? table),
      each,
    );
  }
  const rows = path.repeats === Infinity ? listed.slice(0, 1) : listed;
  const seen = new Set<string>();
  let stop: Dormancy | undefined;
  for (const [index, row] of rows.entries()) {
    if (seen.has(keyOf(row)) || path.recording.stepsLeft < 0) continue;
    seen.add(keyOf(row));
    const { value, marks } = unwrapped(row.kind === 'pair' ? row.value : row);
    const repeats = path.repeats * rows.length;
    let from: Path = asleep(
      { ...path, rows: [...path.rows, value], repeats: index && repeats * 4 > MOST_REPEATS ? Infinity : repeats },
      stop,
    );
    if (marks) {
      from = within(from, 'test');
      for (const mark of marksOf([marks], path.scope)) applyMark(mark, mark.when, from);
    }
    const element = isOperation(value, '...') ? build.operation(value, 'each', value.operands) : value;
    const key = row.kind === 'pair' ? row.key : build.number(row, index);
    const isKeyOnly = row.kind === 'pair' && !table.key;
    const wrapped =
      table.target?.kind === 'collection' &&
      table.target.items.length === 1 &&
      table.target.items[0]?.kind !== 'pair' &&
      (element.kind !== 'collection' || element.items.length !== 1 || element.items[0]?.kind === 'pair');
    turn(from, isKeyOnly ? key : wrapped ? build.collection(element, [element]) : element, key);
    stop ??= breaks.get(table);
    breaks.delete(table);
  }
}

const breaks = new WeakMap<Loop, Dormancy>();

function loop(node: Loop, path: Path): undefined {
  unroll(node, path, (turn) => {
    run(node.body, turn);
    const exit = turn.turn?.dormant;
    if (exit?.because === BROKE_OUT) breaks.set(node, exit);
  });
  return undefined;
}

const BROKE_OUT = 'a `break` comes before it';

function jump(node: Jump, path: Path): undefined {
  const dormancy: Dormancy = {
    reason: 'unreachable',
    site: siteOf(path, node),
    because: node.jump === 'break' ? BROKE_OUT : `a \`${node.jump}\` comes before it`,
  };
  const value = node.value && evaluate(node.value, path, 'returned');
  if (node.jump === 'return') {
    if (!dormancyOf(path)) path.call.results.push(value ?? build.nothing(node));
    leave(path, path.call, dormancy);
  } else if (node.jump !== 'throw') {
    if (path.turn) leave(path, path.turn, dormancy);
  } else if (/^Assertion(Failed)?Error$/.test(lastName(node.value) ?? '')) fail(node, path);
  else if (node.value?.kind === 'call' && !path.isIncidental && !/Skip|Abort|Assum/.test(lastName(node.value) ?? ''))
    // Outside the test's own body, a throw is more often a stand-in's behaviour than a check.
    fail(node, {
      ...path,
      isIncidental: path.guards.some(({ kind }) => kind === 'callback') || path.recording.role !== 'test',
    });
  return undefined;
}

/** A call that fails the test says that the way to it is never taken. */
export function fail(at: Node, path: Path): void {
  const { branch, catching, recording, scope } = path;
  const act = recording.recentActs.at(-1) ?? build.name(at, 'test');
  if (branch?.hasFailed) return;
  if (catching) {
    const isSwallowed = path.dormant?.reason === 'caught' && path.dormant.because === undefined;
    return recordChecks(
      [throwing(act, catching.slice(0, 1))],
      'fail',
      at,
      isSwallowed ? { ...path, dormant: undefined } : path,
    );
  }
  if (!branch) return recordChecks([{ relation: 'unreached', subject: build.name(at, 'fail') }], 'fail', at, path);
  branch.hasFailed = true;
  const claims: Claim[] = branch.term
    ? claimsOf(branch.term, scope.program.language, false)
    : [{ relation: 'succeeds', subject: act }];
  // A condition that is constant for this row is a check that holds, and not a branch that is cut off.
  const isOwnBranch = path.dormant?.site === branch.site;
  const span = { start: branch.site.span.start, end: at.end };
  recordChecks(claims, keyOf(branch.written), span, isOwnBranch ? { ...path, dormant: undefined } : path, branch.guard);
}

const CATCHES_FAILURES = /^(AssertionError|AssertionFailedError|Throwable|Error|BaseException)$/;

export const catchesFailures = (types: readonly Node[], { scope }: Path): boolean =>
  !types.length ||
  types.some(
    (type) =>
      CATCHES_FAILURES.test(lastName(type) ?? '') ||
      (lastName(type) === 'Exception' && scope.program.language === 'python'),
  );

/** Whether a handler fails the test, throws again, or hands the error to something that will. */
export function passesOn(body: readonly Node[], variable: string | undefined, { scope }: Path): boolean {
  return contains(body, (node) => {
    if (node.kind === 'jump') return node.jump === 'throw';
    if (node.kind === 'assign') return variable !== undefined && keyOf(node.value) === variable;
    if (node.kind !== 'call') return false;
    const isHandedOn =
      node.args.length > 0 &&
      /^(done|reject|next|cb|callback|ifError|append|push|add|addError)$/.test(lastName(node) ?? '');
    return isHandedOn || recognise(node, scope)?.style === 'failure';
  });
}

function attempt(node: Try, path: Path): undefined {
  const swallows = ({ types, body, variable }: Handler) =>
    catchesFailures(types, path) && !passesOn(body, variable, path);
  const first = node.handlers.find(({ types }) => catchesFailures(types, path));
  const swallower =
    first && swallows(first) ? first : node.cleanup.find((one) => one.kind === 'jump' && one.jump === 'return');
  const inspects = first && /assert|expect|\bt\./.test(textOf(path.scope.program, first));
  const caught: Dormancy | undefined = swallower && {
    reason: 'caught',
    site: siteOf(path, swallower),
    because: inspects ? undefined : 'its failure is swallowed',
  };
  const catching = node.handlers.length ? node.handlers.flatMap(({ types }) => types) : path.catching;
  const { checks } = path.recording.trace;
  const from = checks.length;
  const { dormant } = path.call;
  run(node.body, { ...asleep(path, caught), catching });
  run(node.otherwise, { ...path, catching });
  const mustThrow = checks.slice(from).some(({ relation, dormant }) => relation === 'throws' && !dormant);
  const returned = path.call.dormant;
  path.call.dormant = dormant;
  const act = path.recording.recentActs.at(-1) ?? node;
  for (const handler of node.handlers) {
    const inner = nested(guarded(path, mustThrow ? 'loop' : 'handler', handler, handler));
    if (handler.variable)
      inner.scope.declare(handler.variable, build.operation(handler, 'thrown', [act]), inner.guards.length);
    run(handler.body, {
      ...inner,
      branch: {
        written: build.name(handler, 'catch'),
        site: siteOf(path, handler),
        guard: inner.guards.at(-1),
        hasFailed: false,
      },
    });
  }
  run(node.cleanup, path);
  if (!node.handlers.length || caught) path.call.dormant ??= returned;
  return undefined;
}

function managed(node: With, path: Path): undefined {
  let inner = path;
  const finishers: ((last?: Node) => void)[] = [];
  for (const item of node.items) {
    const [target, value] = item.kind === 'assign' && item.value ? [item.target, item.value] : [undefined, item];
    const finish = value.kind === 'call' ? expectedFailure(value, target, path) : undefined;
    const [name, types] = [lastName(value) ?? '', value.kind === 'call' ? value.args.slice(0, 1) : []];
    if (
      /^(suppress|raises|assertRaises\w*)$/.test(name) &&
      types.length &&
      catchesFailures(name === 'suppress' && value.kind === 'call' ? value.args : types, path)
    )
      inner = asleep(inner, { reason: 'caught', site: siteOf(path, value), because: 'its failure is swallowed' });
    if (finish) finishers.push(finish);
    else {
      const term = evaluate(value, path, 'kept');
      if (target) bind(target, uncertain(term), path, false);
    }
  }
  const last = run(node.body, inner);
  for (const finish of finishers) finish(last);
  return undefined;
}
