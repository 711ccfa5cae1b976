/** Calls into code that Aegis does not follow: what the test does, and the functions that it hands over. */
import * as build from '../../build.ts';
import type { Call, Node, Routine } from '../../tree.ts';
import { contains, dottedName, isOperation, lastName, textOf } from '../../walk.ts';
import { soundsLikeCheck } from '../assertions/recognise.ts';
import type { Dormancy } from '../facts.ts';
import { mockedBy, spiedOn } from '../mocks.ts';
import { tableOf } from '../tables.ts';
import { keyOf } from '../terms.ts';
import { invoke } from './calls.ts';
import { evaluate, handedOver, type Use } from './expressions.ts';
import { passesOn } from './failures.ts';
import { ASSERTS, helperFor, isOwnClass, isSupplied } from './helpers.ts';
import { unroll } from './loops.ts';
import { asleep, guarded, leave, type Path, siteOf } from './path.ts';
import { recordAct, recordChecks, recordFate } from './record.ts';
import { deleteRow, disturb, overwrite, removeKey } from './variables.ts';

const SAME_VALUE = /^(unwrap|expect|into|clone|to_owned|to_string|as_str|as_ref|to_vec|unwrap_err|expect_err)$/;
const LATER = /^(then|catch|finally|setTimeout|setImmediate|nextTick|queueMicrotask)$/;

const WRITES_INTO = /^(Object\.assign|setattr|(\w+\.)?setField)$/;
/** In Rust and Java these give a handle, a future or a stream, and only that can report a failure. */
const IN_BACKGROUND = /^(spawn|runAsync|supplyAsync|submit|peek)$/;
const IGNORES_ERROR = /^(ok|err|is_ok|is_err|unwrap_or\w*)$/;

const swallowed = (at: Node, path: Path): Dormancy => ({
  reason: 'caught',
  site: siteOf(path, at),
  because: 'its failure is swallowed',
});

/** Why checks in the functions handed to this call cannot fail the test, if they cannot. */
function callbackDormancy(call: Call, path: Path, use: Use): Dormancy | undefined {
  const name = lastName(call) ?? '';
  const site = siteOf(path, call);
  const { language } = path.scope.program;
  if (language === 'rust' && name === 'catch_unwind' && use !== 'operand') return swallowed(call, path);
  if (use !== 'discarded' || path.guards.some(({ kind }) => kind === 'callback')) return undefined;
  const isLater =
    language === 'javascript'
      ? LATER.test(name) && !path.recording.waits
      : /^(rust|java)$/.test(language) && IN_BACKGROUND.test(name);
  return isLater ? { reason: 'unawaited', site } : undefined;
}

function traceForEach(call: Call, list: Node, routine: Routine, path: Path): Node {
  const [element = build.name(call, '_'), key] = routine.params;
  const isUnawaited = routine.isAsync && contains(routine.body, (node) => isOperation(node, 'await'));
  const from = asleep(path, isUnawaited ? { reason: 'unawaited', site: siteOf(path, call) } : undefined);
  const body = { ...routine, params: [] };
  unroll({ ...tableOf(element, list), key }, from, (turn) => invoke({ routine: body, scope: turn.scope }, [], turn));
  return build.nothing(call);
}

/** What a promise's `catch` does to the checks earlier in its chain. */
function swallowing(handler: Node | undefined, path: Path): Dormancy | undefined {
  if (!handler) return undefined;
  const swallows =
    handler.kind === 'function'
      ? !passesOn(handler.body, lastName(handler.params[0]), path) && !ASSERTS.test(textOf(path.scope.program, handler))
      : /^(console\.|noop)/.test(keyOf(handler));
  return swallows ? swallowed(handler, path) : undefined;
}

/** In Rust, `unwrap` and its like give the value itself, and `unwrap_err` demands an error. */
function unwrapping(call: Call, object: Node, path: Path): Node {
  if (/^(unwrap|expect)$/.test(lastName(call) ?? '')) recordFate(object, 'unwrapped', path);
  if (!lastName(call)?.endsWith('_err')) return object;
  recordChecks([{ relation: 'throws', subject: object }], keyOf(call), call, path);
  return build.operation(call, 'thrown', [object]);
}

/** A check that Aegis knows only by its name, such as `verifyAll()` or supertest's `.expect(200)`. */
function recordByName(call: Call, term: Call, object: Node | undefined, path: Path): Node {
  const detail = lastName(call);
  const values = build.collection(
    call,
    term.args.filter((arg) => !isOperation(arg, 'lambda')),
  );
  const claim = object && !dottedName(object) ? { subject: object, expected: values } : { subject: term };
  recordChecks([{ relation: 'other', detail, ...claim }], `${detail} ${keyOf(values)}`, call, path);
  return object ?? term;
}

/** Notes what a call of the language's own does to a value that the test holds. `args` are its terms. */
function noteEffects(call: Call, args: readonly Node[], path: Path): void {
  const [callee, first, last] = [keyOf(call.callee), call.args[0], args.at(-1)];
  if (!first || !last) return;
  if (WRITES_INTO.test(callee)) overwrite(build.member(call, first, ''), last, path);
  if (callee === 'drop') recordFate(last, 'ignored', path);
  if (call.callee.kind !== 'member' || path.scope.program.language !== 'python') return;
  const { object, name } = call.callee;
  if (name === 'pop') removeKey(build.operation(call, '[]', [object, first]), path);
  if (name === 'update' && last.kind === 'collection') overwrite(build.member(call, object, ''), last, path);
}

export function traceAct(call: Call, path: Path, use: Use): Node {
  const { language } = path.scope.program;
  const name = lastName(call) ?? '';
  const [first] = call.args;
  const receiver = call.callee.kind === 'member' ? call.callee.object : undefined;
  const real = spiedOn(call, path.scope.program);
  if (real && !helperFor(real, 0, path)) return evaluate(real, path);
  if (isSupplied(call.callee, path)) path.recording.trace.supplied.add(name);
  for (const mocked of isOwnClass(call.callee, path) ? [name] : mockedBy(call, path.scope))
    path.recording.trace.mocks.push({ name: mocked, site: siteOf(path, call) });
  if (receiver && /^(forEach|for_each)$/.test(name) && first?.kind === 'function')
    return traceForEach(call, receiver, first, path);

  const earlier = name === 'catch' ? asleep(path, swallowing(first, path)) : path;
  const object = receiver && evaluate(receiver, earlier, /^(then|catch|finally)$/.test(name) ? use : 'operand');
  if (object && language === 'rust' && SAME_VALUE.test(name)) return unwrapping(call, object, path);
  if (object && IGNORES_ERROR.test(name))
    recordFate(object, passesOn(call.args, undefined, path) ? 'unwrapped' : 'ignored', path);
  if (language === 'javascript' && keyOf(call) === 'done()' && !path.guards.length)
    leave(path, path.test, { reason: 'unawaited', site: siteOf(path, call) });
  const isStatement = use !== 'operand' && use !== 'kept';
  if (isStatement) disturb(receiver, path);

  if (language === 'go' && keyOf(call.callee) === 'delete') deleteRow(call.args, path);
  const later = asleep(
    name === 'catch' ? guarded(path, 'handler', call, call) : path,
    callbackDormancy(call, path, use),
  );
  const now =
    name === 'allSettled' && (use === 'awaited' || use === 'discarded') ? asleep(path, swallowed(call, path)) : path;
  // Rust's `map` is sure to run, or to fail the test, if its result goes on to be collected or unwrapped.
  const holders = language === 'rust' && (use === 'operand' || use === 'returned') ? undefined : [name];
  const args = call.args.map((arg) =>
    handedOver(arg, { ...(arg.kind === 'function' ? later : now), holders }, name === 'then' && object ? [object] : []),
  );
  noteEffects(call, args, path);
  const term = build.call(call, object ? build.member(call.callee, object, name) : evaluate(call.callee, path), args);
  const isCheck =
    name === 'expect'
      ? object !== undefined && language === 'javascript'
      : isStatement && soundsLikeCheck(name) && keyOf(receiver) !== 'console';
  if (isCheck) return recordByName(call, term, object, path);
  recordAct(term, call, path, use !== 'operand');
  return term;
}
