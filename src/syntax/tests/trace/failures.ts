/** Failing by hand, and catching failures. */
import * as build from '../../build.ts';
import type { Handler, If, Node, Try, With } from '../../tree.ts';
import { childrenOf, contains, isOperation, lastName, textOf } from '../../walk.ts';
import { claimsOf } from '../assertions/claims.ts';
import { throwing } from '../assertions/matchers.ts';
import { recognise } from '../assertions/recognise.ts';
import { negated, truthOf } from '../constants.ts';
import type { Claim, Dormancy } from '../facts.ts';
import { certain, keyOf, uncertain } from '../terms.ts';
import { expectedFailure, isExpectation } from './assertions.ts';
import { evaluate } from './expressions.ts';
import { ASSERTS, helperFor } from './helpers.ts';
import { asleep, guarded, MOST_GUARDS, nested, type Path, siteOf } from './path.ts';
import { recordChecks } from './record.ts';
import { run } from './statements.ts';
import { COLLECTS, isUnread } from './usage.ts';
import { bind } from './variables.ts';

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
  if (!branch) {
    // `if ok { return }; fail()`.
    const exit = (path.turn ?? path.call).guards.at(-1);
    if (exit?.kind === 'condition' && negated(exit.term).kind !== 'handler')
      return recordChecks(claimsOf(exit.term, scope.program.language, false), 'fail', at, path, exit);
    return recordChecks([{ relation: 'unreached', subject: build.name(at, 'fail') }], 'fail', at, path);
  }
  branch.hasFailed = true;
  const claims: Claim[] = branch.term
    ? claimsOf(branch.term, scope.program.language, false)
    : [{ relation: 'succeeds', subject: act }];
  // A condition that is constant for this row is a check that holds, and not a branch that is cut off.
  const isOwnBranch = path.dormant?.site === branch.site;
  const span = { start: branch.site.span.start, end: at.end };
  recordChecks(claims, keyOf(branch.written), span, isOwnBranch ? { ...path, dormant: undefined } : path, branch.guard);
}

/** A `match` whose every arm but one fails says that that one is taken. */
export function oneWayThrough(body: readonly Node[], { scope }: Path): readonly Node[] {
  const arms = body.filter((node) => node.kind === 'if');
  const subjects = new Set(arms.map(({ test }) => (isOperation(test, 'matches') ? test.operands[0] : undefined)));
  const isMatch =
    arms.length === body.length &&
    arms.length > 1 &&
    subjects.size === (isOperation(arms.at(-1)?.test, 'default') ? 2 : 1);
  if (scope.program.language !== 'rust' || !isMatch || !isOperation(arms[0]?.test, 'matches')) return body;
  const fails = ({ then }: If) => {
    const last = then.at(-1);
    const call = last?.kind === 'jump' ? last.value : last;
    return call?.kind === 'call' && recognise(call, scope)?.style === 'failure';
  };
  const [taken, other] = arms.filter((arm) => !fails(arm));
  const failing = arms.find(fails);
  return taken && failing && !other && taken !== arms.at(-1) ? [{ ...taken, otherwise: failing.then }] : body;
}

const CATCHES_FAILURES = /^(AssertionError|AssertionFailedError|Throwable|Error|BaseException)$/;

const catchesFailures = (types: readonly Node[], { scope }: Path): boolean =>
  !types.length ||
  types.some(
    (type) =>
      CATCHES_FAILURES.test(lastName(type) ?? '') ||
      (lastName(type) === 'Exception' && scope.program.language === 'python'),
  );

/** Whether a handler fails the test, throws again, or hands the error to something that will. */
export function passesOn(body: readonly Node[], variable: string | undefined, path: Path): boolean {
  return body.some((node) => {
    if (node.kind === 'if' && truthOf(node.test) === false) return passesOn(node.otherwise, variable, path);
    return handsOn(node, variable, path) || passesOn(childrenOf(node), variable, path);
  });
}

function handsOn(node: Node, variable: string | undefined, path: Path): boolean {
  if (node.kind === 'jump') return node.jump === 'throw';
  if (node.kind === 'assign') return variable !== undefined && keyOf(node.value) === variable;
  if (node.kind !== 'call') return false;
  const name = node.args.length ? (lastName(node) ?? '') : '';
  if (COLLECTS.test(name)) {
    const list = node.callee.kind === 'member' ? node.callee.object : node;
    return !path.scope.hasVariable(keyOf(list)) || !isUnread(list, path);
  }
  return (
    /^(done|reject|next|cb|callback|ifError|addError|panic)$/.test(name) ||
    recognise(node, path.scope)?.style === 'failure'
  );
}

/** A decorator or context manager of the test code's own that swallows the failures of what it wraps. */
export function swallowedBy(wrapper: Node, path: Path): Dormancy | undefined {
  const helper = helperFor(wrapper.kind === 'call' ? wrapper.callee : wrapper, 0, path);
  const rethrows = helper && contains(helper.routine.body, (node) => node.kind === 'jump' && node.jump === 'throw');
  const isSwallower = (node: Node) =>
    node.kind === 'handler' && catchesFailures(node.types, path) && !passesOn(node.body, node.variable, path);
  if (!helper || rethrows || !contains(helper.routine.body, isSwallower)) return undefined;
  return { reason: 'caught', site: siteOf(path, wrapper), because: 'its failure is swallowed' };
}

/** Says whether a deferred Go call swallows panics. If so, whatever comes after it runs only as long as none is raised. */
export function recovers(deferred: Node, path: Path): boolean {
  const helper = deferred.kind === 'call' ? helperFor(deferred.callee, deferred.args.length, path) : undefined;
  if (!helper || !contains(helper.routine.body, (node) => node.kind === 'call' && keyOf(node) === 'recover()'))
    return false;
  const { routine, scope } = helper;
  const keepsIt = contains(
    routine.body,
    (node) => node.kind === 'assign' && !node.declares && keyOf(node.target) !== '_',
  );
  const reportsIt = contains(routine.body, (node) => node.kind === 'call' && /^(t|tb)$/.test(keyOf(node.args[0])));
  if (keepsIt || reportsIt || passesOn(routine.body, undefined, path) || ASSERTS.test(textOf(scope.program, routine)))
    return false;
  if (path.call.guards.length < MOST_GUARDS)
    path.call.guards.push({ kind: 'recovery', term: deferred, site: siteOf(path, deferred) });
  return true;
}

export function attempt(node: Try, path: Path): undefined {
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
  const mustThrow =
    path.recording.counts || checks.slice(from).some(({ relation, dormant }) => relation === 'throws' && !dormant);
  const returned = path.call.dormant;
  path.call.dormant = dormant;
  const act = path.recording.recentActs.at(-1) ?? node;
  for (const handler of node.handlers) {
    // The guard spans the whole statement, so that it can be told which calls it covers.
    const inner = nested(guarded(path, mustThrow ? 'loop' : 'handler', { ...handler, start: node.start }, handler));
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

/** A `pytest.raises(…)` may be chosen by a condition, or come from a variable or a table's row. */
function managerOf(written: Node, path: Path): Node {
  const term = written.kind === 'name' || isOperation(written, '?:') ? certain(evaluate(written, path)) : written;
  return (isOperation(term, '?:') ? term.operands : [term]).find(isExpectation) ?? written;
}

export function managed(node: With, path: Path): undefined {
  let inner = path;
  const finishers: ((last?: Node) => void)[] = [];
  for (const item of node.items) {
    const [target, written] = item.kind === 'assign' && item.value ? [item.target, item.value] : [undefined, item];
    const value = managerOf(written, path);
    const finish = value.kind === 'call' ? expectedFailure(value, target, path) : undefined;
    const [name, types] = [lastName(value) ?? '', value.kind === 'call' ? value.args.slice(0, 1) : []];
    if (
      /^(suppress|raises|assertRaises\w*)$/.test(name) &&
      types.length &&
      catchesFailures(name === 'suppress' && value.kind === 'call' ? value.args : types, path)
    )
      inner = asleep(inner, { reason: 'caught', site: siteOf(path, value), because: 'its failure is swallowed' });
    inner = asleep(inner, swallowedBy(value, path));
    if (finish) finishers.push(finish);
    else {
      const term = evaluate(value, path, 'kept');
      if (target)
        bind(
          target,
          (term.kind === 'call' && lastName(term) === 'nullcontext' && term.args[0]) || uncertain(term),
          path,
          false,
        );
    }
  }
  const last = run(node.body, inner);
  const final = node.body.at(-1);
  for (const finish of finishers)
    finish(final?.kind === 'jump' && final.jump === 'throw' ? build.string(final, 'throw') : last);
  return undefined;
}
