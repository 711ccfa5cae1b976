/** Runs a test as its runner would: with its decorators, tables and fixtures. */
import * as build from '../../build.ts';
import type { Loop, Node, Routine } from '../../tree.ts';
import { lastName, stringValue, textOf, valueNamed, walk } from '../../walk.ts';
import { throwing } from '../assertions/matchers.ts';
import type { Check, Dormancy, Test } from '../facts.ts';
import { mockedBy } from '../mocks.ts';
import { tableOf } from '../tables.ts';
import { keyOf, uncertain } from '../terms.ts';
import { invoke } from './calls.ts';
import { traceUncalled } from './expressions.ts';
import { swallowedBy } from './failures.ts';
import { helperFor } from './helpers.ts';
import { unroll } from './loops.ts';
import { asleep, neverCalled, type Path, siteOf, within } from './path.ts';
import { recordChecks } from './record.ts';
import { run } from './statements.ts';
import { bind } from './variables.ts';

export function follow(test: Test, path: Path): void {
  const { routine, suite } = test;
  const { trace } = path.recording;
  const decorators = [...suite.decorators, ...routine.decorators];
  for (const decorator of decorators) {
    for (const name of decorator.kind === 'call' ? mockedBy(decorator, path.scope) : [])
      trace.mocks.push({ name, site: siteOf(path, decorator) });
  }
  Object.assign(trace, { dormant: path.test.dormant, guards: [...path.test.guards] });
  const tables = [...test.tables, ...fixtureTables(routine, path)];
  const next = (index: number, from: Path): void => {
    const table = tables[index];
    if (!table) return once(test, decorators, within(from, 'test'));
    unroll(table, from, (turn) => {
      run(table.body, turn);
      next(index + 1, turn);
    });
  };
  next(0, path);
  traceUncalled(path);
}

const isFixture = ({ decorators }: Routine) => decorators.some((decorator) => lastName(decorator) === 'fixture');

function fixtureFor(name: string, path: Path) {
  const at = { start: 0, end: 0 };
  const found =
    helperFor(build.member(at, build.name(at, 'self'), name), 0, path) ?? helperFor(build.name(at, name), 0, path);
  return found && isFixture(found.routine) ? found : undefined;
}

/** A fixture with `params` repeats each test that asks for it. */
function fixtureTables({ params }: Routine, path: Path): Loop[] {
  if (path.scope.program.language !== 'python') return [];
  return params.flatMap((param) => {
    const decorator = fixtureFor(keyOf(param), path)?.routine.decorators.find((one) => lastName(one) === 'fixture');
    const rows = decorator?.kind === 'call' ? valueNamed(decorator.args, 'params') : undefined;
    return rows ? [tableOf(build.name(param, `${keyOf(param)} parameter`), rows)] : [];
  });
}

/** Runs a fixture for its skips and mocks. One from another file gives its value only if that is a function or a literal. */
function useFixture(name: string, path: Path, depth = 0): Node | undefined {
  const fixture = fixtureFor(name, path);
  if (!fixture || depth > 4 || path.recording.entered.has(fixture.routine)) return undefined;
  for (const param of fixture.routine.params) useFixture(keyOf(param), path, depth + 1);
  const { trace } = path.recording;
  const acts = trace.acts.length;
  const value = invoke(fixture, [], { ...path, isQuiet: true });
  trace.acts.length = acts;
  path.recording.recentActs = [];
  if (!value || path.recording.closures.has(value) || value.kind === 'literal') return value;
  return fixture.scope.program === path.scope.program ? uncertain(value) : undefined;
}

/** `#[should_panic]` and `@Test(expected = …)`: the test passes by failing. */
function expectedPanic(decorators: readonly Node[]): { at: Node; detail?: Node } | undefined {
  for (const at of decorators) {
    const args = at.kind === 'call' ? at.args : [];
    const detail = valueNamed(args, 'expected') ?? valueNamed(args, 'expectedExceptions');
    if (lastName(at) === 'should_panic') return { at, detail: detail ?? args[0] };
    if (lastName(at) === 'Test' && detail) return { at, detail };
  }
  return undefined;
}

/** A Python decorator of the test code's own that has no use for the test, beyond its name. */
function discardedBy(decorator: Node, path: Path): Dormancy | undefined {
  if (path.scope.program.language !== 'python') return undefined;
  const outer = helperFor(decorator.kind === 'call' ? decorator.callee : decorator, 1, path)?.routine;
  const last = outer?.body.at(-1);
  const made = last?.kind === 'jump' ? keyOf(last.value) : undefined;
  const inner = outer?.body.filter((node) => node.kind === 'function').find(({ name }) => name === made);
  const taker = decorator.kind === 'call' ? inner : outer;
  const [test, other] = taker?.params ?? [];
  if (!taker || test?.kind !== 'name' || other) return undefined;
  let isUsed = false;
  walk(taker.body, (node) => {
    isUsed ||= node.kind === 'name' && node.name === test.name;
    return (
      !/^(wraps|__name__|__doc__)$/.test(lastName(node) ?? '') || (node.kind === 'call' && node.callee.kind === 'call')
    );
  });
  return isUsed ? undefined : neverCalled(siteOf(path, decorator));
}

/** One run of a test, with its table rows bound. */
function once({ routine, role }: Test, decorators: readonly Node[], outer: Path): void {
  const locals = outer.scope.child();
  const path: Path = { ...outer, scope: locals, locals };
  const { recording } = path;
  recording.entered.clear();
  recording.active.add(routine);
  const isPython = locals.program.language === 'python';
  const used = decorators.flatMap((one) =>
    one.kind === 'call' && lastName(one) === 'usefixtures' ? one.args.map(stringValue) : [],
  );
  for (const name of used) useFixture(name ?? '', path);
  for (const param of routine.params) {
    const isBound = outer.rows.length > 0 && (param.kind !== 'name' || locals.hasVariable(param.name));
    if (!isBound) bind(param, isPython && role === 'test' ? useFixture(keyOf(param), path) : undefined, path, true);
  }
  const from = recording.trace.checks.length;
  const reach = asleep(
    within(path, 'call'),
    routine.decorators.map((one) => swallowedBy(one, path) ?? discardedBy(one, path)).find(Boolean),
  );
  run(routine.body, reach);
  const panic = expectedPanic(routine.decorators);
  if (panic) {
    const site = siteOf(path, panic.at);
    for (const check of recording.trace.checks.slice(from)) check.dormant ??= { reason: 'expected-to-fail', site };
    const endsByReturning = reach.call.dormant?.site.span === routine.body.at(-1);
    const isOwnPanic = ({ relation, guards, site }: Check) =>
      relation === 'unreached' &&
      !guards.length &&
      textOf(site.program, site.span).includes(stringValue(panic.detail) ?? keyOf(panic.detail));
    const thrower = recording.trace.checks.slice(from).some(isOwnPanic)
      ? build.string(panic.at, 'throw')
      : recording.trace.acts.at(-1);
    const claim = throwing(thrower ?? panic.at, [panic.detail]);
    recordChecks([claim], keyOf(panic.at), panic.at, endsByReturning ? path : reach);
  }
  recording.active.delete(routine);
}
