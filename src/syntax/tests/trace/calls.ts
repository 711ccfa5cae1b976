/** Follows calls: into helpers, subtests and callbacks. Any other call is an act of the test. */
import * as build from '../../build.ts';
import type { Call, Node, Routine } from '../../tree.ts';
import { isOperation, lastName, positional, valueNamed } from '../../walk.ts';
import { recognise, soundsLikeCheck } from '../assertions/recognise.ts';
import { declaresSuite, testCall } from '../collect/test-calls.ts';
import { configuration, skipCall, unaliased } from '../marks.ts';
import type { Closure } from '../scope.ts';
import { keyOf, uncertain } from '../terms.ts';
import { traceAct } from './acts.ts';
import { traceAssertion } from './assertions.ts';
import { closureOf, evaluate, type Use } from './expressions.ts';
import { helperFor } from './helpers.ts';
import { unroll } from './loops.ts';
import { asleep, guarded, type Path, siteOf, within } from './path.ts';
import { applyMark, recordAct, recordChecks } from './record.ts';
import { run } from './statements.ts';
import { bind, disturb } from './variables.ts';

const DEEPEST_CALL = 12;

function bindParameters({ params }: Routine, args: readonly Node[], path: Path): void {
  const given = positional(args);
  params
    .filter((param) => !/^(self|cls)$/.test(keyOf(param)))
    .forEach((param, index) => {
      const name = lastName(param.kind === 'assign' ? param.target : param) ?? '';
      const rest = isOperation(param, '...') && args.length ? build.collection(param, given.slice(index)) : undefined;
      const fallback = () =>
        param.kind === 'assign' && param.value && args.length ? evaluate(param.value, path) : undefined;
      bind(param, rest ?? given[index] ?? valueNamed(args, name) ?? fallback(), path, true);
    });
}

/** Runs a function's body on terms, and gives its result if there is just one. */
export function invoke({ routine, scope }: Closure, args: readonly Node[], path: Path): Node | undefined {
  const { active, entered } = path.recording;
  if (active.has(routine) || active.size > DEEPEST_CALL) return undefined;
  active.add(routine);
  entered.add(routine);
  const locals = scope.child();
  const inner: Path = { ...within(path, 'call'), scope: locals, locals, holders: undefined };
  bindParameters(routine, args, inner);
  const last = run(routine.body, inner);
  active.delete(routine);
  const [result, other] = inner.call.results;
  return other ? undefined : (result ?? (routine.name === undefined ? last : undefined));
}

/** Runs a function that something else will call, and gives a term for it. */
export function callBack(closure: Closure, path: Path, args: readonly Node[] = []): Node {
  const { routine } = closure;
  const isAwaited = path.recording.waits || path.guards.some(({ holders }) => holders?.[0] === 'Promise');
  const inner = within(guarded(path, 'callback', routine, routine, isAwaited ? undefined : path.holders), 'test');
  const result = invoke(closure, args, {
    ...inner,
    branch: undefined,
    catching: undefined,
    isIncidental: path.isIncidental || routine.name !== undefined,
  });
  const last = routine.body.at(-1);
  const outcome = last?.kind === 'jump' && last.jump === 'throw' ? build.string(last, 'throw') : result;
  return build.operation(routine, 'lambda', outcome ? [outcome] : []);
}

/** Runs a subtest, or a function that is sure to be called. A skip inside ends only it. */
function subtest(closure: Closure, path: Path, prepare?: (inner: Path) => void): void {
  const inner = { ...within(path, 'test'), branch: undefined, catching: undefined };
  prepare?.(inner);
  invoke(closure, [], inner);
}

/** Says whether the call declares a subtest. */
function traceSubtest(call: Call, path: Path): boolean {
  const { scope } = path;
  const last = call.args.at(-1);
  if (scope.program.language === 'go') {
    const closure = last && call.args.length === 2 && lastName(call) === 'Run' ? helperFor(last, 1, path) : undefined;
    if (closure) subtest(closure, path);
    return closure !== undefined;
  }
  const declared =
    scope.program.language === 'javascript' && call.args.some(({ kind }) => kind === 'function')
      ? testCall(call, scope)
      : undefined;
  if (!declared) return false;
  const { routine, marks, table } = declared;
  const once = (from: Path) =>
    subtest({ routine: table ? { ...routine, params: [] } : routine, scope: from.scope }, from, (inner) => {
      for (const mark of marks) applyMark(mark, mark.when && evaluate(mark.when, inner), inner);
    });
  const { recording } = path;
  const { waits } = recording;
  recording.waits ||= routine.params.length > 0;
  if (table) unroll(table, path, once);
  else once(path);
  recording.waits = waits;
  return true;
}

function traceHelper(call: Call, closure: Closure, path: Path, use: Use): Node {
  const { routine } = closure;
  const { trace } = path.recording;
  const args = call.args.map((arg) => passed(arg, path));
  const name = lastName(call) ?? '';
  const isUnawaited = routine.isAsync && use === 'discarded' && !path.recording.waits;
  const isValue = use === 'kept' || use === 'operand';
  const inner = asleep(
    { ...path, isIncidental: path.isIncidental || (isValue && !soundsLikeCheck(name)) },
    isUnawaited ? { reason: 'unawaited', site: siteOf(path, call) } : undefined,
  );
  const from = trace.checks.length;
  trace.helpers.add(name);
  // The tests that a function declares are collected on their own. What matters here is that it is called.
  const isSuite = path.recording.role === 'setup' && declaresSuite(routine, closure.scope);
  const result = isSuite ? undefined : invoke(closure, args, inner);
  const term = build.call(call, build.name(call, name), args);
  if (isSuite || (trace.checks.length === from && soundsLikeCheck(name) && !isValue))
    recordChecks([{ relation: 'opaque', subject: term }], keyOf(call), call, inner);
  // A decorator may change what a function returns.
  if (result && routine.decorators.every((one) => /^(static(method)?|private)$/.test(keyOf(one)))) return result;
  recordAct(term, call, path, use !== 'operand');
  return term;
}

/** An argument to a helper. A function among them is followed where the helper calls it. */
function passed(arg: Node, path: Path): Node {
  if (arg.kind === 'function') return closureOf(keyOf(arg), arg, path);
  const term = evaluate(arg, path);
  if (term.kind === 'collection' && !term.items.length) disturb(arg, path);
  return term.kind === 'collection' && !term.items.length && arg.kind === 'name' ? uncertain(term) : term;
}

export function traceCall(written: Call, path: Path, use: Use): Node {
  const { scope } = path;
  const meant = unaliased(written, scope);
  const call = meant.kind === 'call' ? meant : written;
  if (traceSubtest(written, path)) return build.nothing(call);
  if (keyOf(call.callee) === 'cfg!' && call.args[0]) return configuration(call.args[0]);
  const [condition, executable] = call.args;
  if (lastName(call) === 'assumingThat' && condition && executable)
    return run([build.branch(call, condition, [build.call(executable, executable, [])])], path) ?? call;
  const helper = helperFor(written.callee, call.args.length, path);
  if (helper) return traceHelper(written, helper, path, use);
  const isOwnPanic =
    scope.program.language === 'go' && keyOf(call.callee) === 'panic' && path.branch && !path.isIncidental;
  if (isOwnPanic && !path.guards.some(({ kind }) => kind === 'callback'))
    return traceAssertion(call, { style: 'failure' }, path, use);
  const skip = skipCall(call, scope);
  if (skip) {
    const [reason, when] = skip;
    applyMark(
      { reason, site: siteOf(path, call) },
      when === call ? uncertain(call) : when && evaluate(when, path),
      path,
    );
    return call;
  }
  const assertion = recognise(written, scope) ?? (call === written ? undefined : recognise(call, scope));
  return assertion ? traceAssertion(written, assertion, path, use) : traceAct(written, path, use);
}
