/** Follows calls: into helpers, subtests and callbacks. Any other call is an act of the test. */
import * as build from '../../build.ts';
import type { Call, Member, Node, Routine } from '../../tree.ts';
import { contains, dottedName, isOperation, lastName, positional, textOf, valueNamed } from '../../walk.ts';
import { recognise, soundsLikeCheck } from '../assertions/recognise.ts';
import { declaresSuite, testCall } from '../collect/test-calls.ts';
import type { Dormancy } from '../facts.ts';
import { skipCall, unaliased } from '../marks.ts';
import { mockedBy } from '../mocks.ts';
import { type Closure, type Definition, membersOf, type Scope } from '../scope.ts';
import { tableOf } from '../tables.ts';
import { keyOf, uncertain } from '../terms.ts';
import { traceAssertion } from './assertions.ts';
import { evaluate, handedOver, type Use } from './expressions.ts';
import { asleep, guarded, type Path, siteOf, within } from './path.ts';
import { applyMark, recordAct, recordChecks } from './record.ts';
import { passesOn, run, unroll } from './statements.ts';
import { bind, disturb } from './variables.ts';

const DEEPEST_CALL = 12;

/** A name's definition, in this file or in the test code that it draws on. */
export function definitionIn(name: string, { scope, recording }: Path): Definition | undefined {
  const found = scope.lookUp(name);
  if (found && !('nodes' in found)) return undefined;
  const origin = found?.nodes.at(-1);
  if (origin?.kind === 'import') return recording.library.find(scope.program, origin.imported ?? name, origin);
  return (
    found ?? inherited(name, scope.enclosingClass(), recording.library) ?? recording.library.find(scope.program, name)
  );
}

function inherited(
  name: string,
  members: Scope | undefined,
  library: Path['recording']['library'],
  depth = 0,
): Definition | undefined {
  for (const base of depth < 6 ? (members?.container?.bases ?? []) : []) {
    const baseName = lastName(base) ?? '';
    const origin = members?.parent?.importOf(baseName);
    const definition =
      (origin ? undefined : members?.parent?.definitionOf(baseName)) ??
      (members && library.find(members.program, baseName, origin));
    const scope = membersOf(definition);
    const found = scope?.own(name) ?? inherited(name, scope, library, depth + 1);
    if (found) return found;
  }
  return undefined;
}

const ASSERTS = /\b(assert|expect\(|require\.)|\.(Errorf?|Fatalf?)\(/;

/** What `self.a`, `Helpers.a`, `helpers.a` or a Go suite's `s.a` names in test code. */
export function memberDefinition({ object, name }: Member, path: Path): Definition | undefined {
  const { scope, recording } = path;
  if (object.kind !== 'name') return undefined;
  if (/^(self|this|cls|super)$/.test(object.name)) {
    const members = scope.enclosingClass();
    return members?.own(name) ?? inherited(name, members, recording.library);
  }
  const origin = scope.importOf(object.name);
  const isType = /^[A-Z]/.test(object.name);
  const found = isType
    ? membersOf(definitionIn(object.name, path))?.own(name)
    : origin && recording.library.find(scope.program, name, origin);
  if (found || origin || isType || scope.program.language !== 'go') return found;
  const method = scope.root().definitions.has(name) ? scope.root().own(name) : undefined;
  return method?.nodes.some(
    (node) => node.kind === 'function' && node.owner && ASSERTS.test(textOf(scope.program, node)),
  )
    ? method
    : undefined;
}

/** The helper that a callee names. In a file that mixes the two, only a function that just asserts is one. */
export function helperFor(callee: Node, arity: number, path: Path): Closure | undefined {
  if (callee.kind === 'function') return { routine: callee, scope: path.scope };
  const variable = callee.kind === 'name' ? path.scope.lookUp(callee.name) : undefined;
  if (variable && !('nodes' in variable)) return path.recording.closures.get(variable);
  const definition =
    callee.kind === 'name'
      ? definitionIn(callee.name, path)
      : callee.kind === 'member'
        ? memberDefinition(callee, path)
        : undefined;
  if (!definition) return undefined;
  const routines = definition.nodes.flatMap((node) => {
    const routine = node.kind === 'assign' ? node.value : node;
    return routine?.kind === 'function' && (callee.kind === 'member' || !routine.owner) ? routine : [];
  });
  const overload =
    definition.scope.program.language === 'java'
      ? routines.find((one) => one.params.length === arity && !path.recording.active.has(one))
      : undefined;
  const routine = overload ?? routines.at(-1);
  if (!routine || definition.scope.isTestCode) return routine && { routine, scope: definition.scope };
  const givesValue = contains(routine.body, (node) => node.kind === 'jump' && node.value !== undefined);
  const isHelper = !givesValue && ASSERTS.test(textOf(definition.scope.program, routine));
  return isHelper || (routine.name?.endsWith('!') && /assert/.test(routine.name))
    ? { routine, scope: definition.scope }
    : undefined;
}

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
  const inner: Path = { ...within(path, 'call'), scope: locals, locals };
  bindParameters(routine, args, inner);
  const last = run(routine.body, inner);
  active.delete(routine);
  const [result, other] = inner.call.results;
  return other ? undefined : (result ?? (routine.name === undefined ? last : undefined));
}

/** Runs a function that something else will call, and gives a term for it. */
export function callBack(closure: Closure, path: Path, args: readonly Node[] = []): Node {
  const { routine } = closure;
  const inner = within(guarded(path, 'callback', routine, routine), 'test');
  const result = invoke(closure, args, {
    ...inner,
    branch: undefined,
    catching: undefined,
    isIncidental: path.isIncidental || routine.name !== undefined,
  });
  return build.operation(routine, 'lambda', result ? [result] : []);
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
  const args = call.args.map((arg) => (arg.kind === 'function' ? handedOver(arg, path) : passed(arg, path)));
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
  if (
    result &&
    !routine.decorators.some(
      (one) => one.kind === 'call' || !/^(static(method)?|private|fixture)$/.test(lastName(one) ?? ''),
    )
  )
    return result;
  recordAct(term, call, path, use !== 'operand');
  return term;
}

/** An argument to a helper. A function among them is followed where the helper calls it. */
function passed(arg: Node, path: Path): Node {
  const term = evaluate(arg, path);
  if (term.kind === 'collection' && !term.items.length) disturb(arg, path);
  return term.kind === 'collection' && !term.items.length && arg.kind === 'name' ? uncertain(term) : term;
}

const SAME_VALUE = /^(unwrap|expect|into|clone|to_owned|to_string|as_str|as_ref|to_vec|unwrap_err|expect_err)$/;
const LATER = /^(then|catch|finally|setTimeout|setImmediate|nextTick|queueMicrotask)$/;

/** Why checks in the functions handed to this call cannot fail the test, if they cannot. */
function callbackDormancy(call: Call, path: Path, use: Use): Dormancy | undefined {
  const name = lastName(call) ?? '';
  const site = siteOf(path, call);
  const { language } = path.scope.program;
  if (language === 'rust' && name === 'catch_unwind' && use !== 'operand')
    return { reason: 'caught', site, because: 'its failure is swallowed' };
  if (use !== 'discarded' || path.guards.some(({ kind }) => kind === 'callback')) return undefined;
  if (language === 'rust') return name === 'spawn' ? { reason: 'unawaited', site } : undefined;
  return language === 'javascript' && LATER.test(name) && !path.recording.waits
    ? { reason: 'unawaited', site }
    : undefined;
}

function traceAct(call: Call, path: Path, use: Use): Node {
  const { callee } = call;
  const { scope, recording } = path;
  const name = lastName(call) ?? '';
  const [first] = call.args;
  for (const mocked of mockedBy(call, scope)) recording.trace.mocks.push({ name: mocked, site: siteOf(path, call) });
  if (callee.kind === 'member' && /^(forEach|for_each)$/.test(name) && first?.kind === 'function') {
    const isUnawaited = first.isAsync && contains(first.body, (node) => isOperation(node, 'await'));
    const from = asleep(path, isUnawaited ? { reason: 'unawaited', site: siteOf(path, call) } : undefined);
    const table = { ...tableOf(first.params[0] ?? build.name(call, '_'), callee.object), key: first.params[1] };
    unroll(table, from, (turn) => invoke({ routine: { ...first, params: [] }, scope: turn.scope }, [], turn));
    return build.nothing(call);
  }
  const isChained = callee.kind === 'member' && /^(then|catch|finally)$/.test(name);
  const swallows =
    name === 'catch' &&
    first &&
    (first.kind === 'function'
      ? !passesOn(first.body, lastName(first.params[0]), path) && !ASSERTS.test(textOf(scope.program, first))
      : /^(console\.|noop)/.test(keyOf(first)));
  const earlier = asleep(
    path,
    swallows ? { reason: 'caught', site: siteOf(path, first), because: 'its failure is swallowed' } : undefined,
  );
  const object = callee.kind === 'member' ? evaluate(callee.object, earlier, isChained ? use : 'operand') : undefined;
  if (object && scope.program.language === 'rust' && SAME_VALUE.test(name)) {
    if (!name.endsWith('_err')) return object;
    recordChecks([{ relation: 'throws', subject: object }], keyOf(call), call, path);
    return build.operation(call, 'thrown', [object]);
  }
  if (callee.kind === 'member' && use !== 'operand' && use !== 'kept') disturb(callee.object, path);
  const later = asleep(
    name === 'catch' ? guarded(path, 'handler', call, call) : path,
    callbackDormancy(call, path, use),
  );
  const args = call.args.map((arg) =>
    handedOver(arg, arg.kind === 'function' ? later : path, name === 'then' && object ? [object] : []),
  );
  const term = build.call(call, object ? build.member(callee, object, name) : evaluate(callee, path), args);
  const isCheck =
    (soundsLikeCheck(name) && use !== 'operand' && use !== 'kept' && name !== 'expect') ||
    (name === 'expect' && object && scope.program.language === 'javascript');
  if (!isCheck) recordAct(term, call, path, use !== 'operand');
  else {
    const values = args.filter((arg) => !isOperation(arg, 'lambda'));
    const subject = object && !dottedName(object) ? object : term;
    recordChecks(
      [
        {
          relation: 'other',
          subject,
          expected: subject === term ? undefined : build.collection(call, values),
          detail: name,
        },
      ],
      `${name} ${keyOf(build.collection(call, values))}`,
      call,
      path,
    );
  }
  return isCheck && object ? object : term;
}

export function traceCall(written: Call, path: Path, use: Use): Node {
  const { scope } = path;
  const meant = unaliased(written, scope);
  const call = meant.kind === 'call' ? meant : written;
  if (traceSubtest(written, path)) return build.nothing(call);
  const helper = helperFor(written.callee, call.args.length, path);
  if (helper) return traceHelper(written, helper, path, use);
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
