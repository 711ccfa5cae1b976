import * as build from '../../build.ts';
import type { Loop, Node, Routine } from '../../tree.ts';
import { lastName, stringValue, textOf, valueNamed } from '../../walk.ts';
import { throwing } from '../assertions/matchers.ts';
import type { Ambience, Mark, Suite, Test, Trace } from '../facts.ts';
import { mockedBy } from '../mocks.ts';
import type { Library } from '../scope.ts';
import { tableOf } from '../tables.ts';
import { keyOf } from '../terms.ts';
import { helperFor, invoke } from './calls.ts';
import { evaluate, traceUncalled } from './expressions.ts';
import { type Path, type Recording, regionAt, siteOf, within } from './path.ts';
import { applyMark, recordChecks } from './record.ts';
import { run, unroll } from './statements.ts';
import { assignedByInnerFunctions, bind } from './variables.ts';

/** A test may take this many steps to follow, and this many more for each character of its own and of its file. */
const STEPS = { always: 20_000, ofTest: 100, ofFile: 40 };

const NO_AMBIENCE: Ambience = { guards: [], mocks: [] };

/** Follows tests at one side of a change. */
export class Tracer {
  readonly #library: Library;
  readonly #traces = new Map<Test, Trace>();
  readonly #constants = new Map<Node, Node>();
  readonly #ambiences = new Map<Suite, Ambience>();
  /** A file's tests share its allowance, so that the whole cost is linear in its length. */
  readonly #spent = new Map<object, number>();

  constructor(library: Library) {
    this.#library = library;
  }

  /** The skips and mocks that a suite's marks and setup put on all its tests. */
  ambienceOf(suite: Suite | undefined): Ambience {
    if (!suite) return NO_AMBIENCE;
    let ambience = this.#ambiences.get(suite);
    if (!ambience) {
      const path = this.#start(suite, this.ambienceOf(suite.parent), suite.marks, STEPS.always);
      run(suite.setup, { ...path, isQuiet: true });
      const { dormant, guards } = path.test;
      this.#ambiences.set(suite, (ambience = { dormant, guards, mocks: path.recording.trace.mocks.slice(-200) }));
    }
    return ambience;
  }

  traceOf(test: Test): Trace {
    let trace = this.#traces.get(test);
    if (!trace) this.#traces.set(test, (trace = this.#trace(test)));
    return trace;
  }

  #start({ scope }: Suite, ambience: Ambience, marks: readonly Mark[], steps: number): Path {
    const recording: Recording = {
      trace: { checks: [], acts: [], helpers: new Set(), guards: [], mocks: [...ambience.mocks], isCutOff: false },
      library: this.#library,
      role: 'setup',
      volatile: new Set(),
      recentActs: [],
      hasChecked: false,
      actsInPlace: [],
      stepsLeft: steps,
      closures: new Map(),
      active: new Set(),
      entered: new Set(),
      constants: this.#constants,
      waits: false,
    };
    const locals = scope.child();
    const test = { ...regionAt({ guards: [] }), dormant: ambience.dormant, guards: [...ambience.guards] };
    const path: Path = {
      recording,
      scope: locals,
      locals,
      guards: [],
      rows: [],
      repeats: 1,
      test,
      call: regionAt({ guards: [] }),
      isIncidental: false,
      isQuiet: false,
    };
    for (const mark of marks) applyMark(mark, mark.when && evaluate(mark.when, { ...path, isQuiet: true }), path);
    recording.trace.acts = [];
    return path;
  }

  #trace(test: Test): Trace {
    const { routine, suite, site, role } = test;
    const text = textOf(site.program, routine);
    const spent = this.#spent.get(site.program) ?? 0;
    const own = STEPS.always + STEPS.ofTest * text.length;
    const steps = own + Math.max(0, STEPS.ofFile * site.program.text.length - spent);
    const path = this.#start(suite, this.ambienceOf(role === 'setup' ? suite.parent : suite), test.marks, steps);
    const { recording } = path;
    const { trace } = recording;
    recording.role = role;
    recording.volatile = assignedByInnerFunctions(routine);
    recording.waits =
      site.program.language === 'javascript' &&
      ((routine.params.length > 0 && !test.tables.length && !/^(t|ctx|context)$/.test(keyOf(routine.params[0]))) ||
        /\.(plan|assertions|hasAssertions)\(/.test(text));
    try {
      follow(test, path);
    } catch (error) {
      if ((error as Error).name !== 'RangeError') throw error;
      recording.stepsLeft = -1;
    }
    this.#spent.set(site.program, spent + Math.max(0, steps - recording.stepsLeft - own));
    trace.isCutOff = recording.stepsLeft < 0;
    if (role === 'test' && trace.checks.every(({ isVacuous, dormant }) => isVacuous && !dormant))
      recordActsAsChecks(recording);
    return trace;
  }
}

/** A test that asserts nothing still checks that its calls do not crash. */
function recordActsAsChecks({ actsInPlace, trace }: Recording): void {
  for (const { term, written, path, dormant, guards } of actsInPlace) {
    const { rows, isIncidental } = path;
    trace.checks.push({
      relation: 'runs',
      subject: term,
      site: siteOf(path, written),
      written: keyOf(written),
      rows,
      acts: [],
      guards,
      dormant,
      isVacuous: false,
      isIncidental,
    });
  }
}

function follow(test: Test, path: Path): void {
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

/** Runs a fixture for its skips and mocks. Its value is used only where it is a function or written out. */
function useFixture(name: string, path: Path, depth = 0): Node | undefined {
  const fixture =
    depth < 4 && !path.recording.entered.has(fixtureFor(name, path)?.routine as Routine)
      ? fixtureFor(name, path)
      : undefined;
  if (!fixture) return undefined;
  for (const param of fixture.routine.params) useFixture(keyOf(param), path, depth + 1);
  const { trace } = path.recording;
  const acts = trace.acts.length;
  const value = invoke(fixture, [], { ...path, isQuiet: true });
  trace.acts.length = acts;
  path.recording.recentActs = [];
  return value && (path.recording.closures.has(value) || value.kind === 'literal') ? value : undefined;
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
    const isBound =
      outer.rows.length > 0 && (param.kind !== 'name' || !('nodes' in (locals.lookUp(param.name) ?? { nodes: [] })));
    if (!isBound) bind(param, isPython && role === 'test' ? useFixture(keyOf(param), path) : undefined, path, true);
  }
  const panic = expectedPanic(routine.decorators);
  const dormant = panic && ({ reason: 'expected-to-fail', site: siteOf(path, panic.at) } as const);
  run(routine.body, { ...path, dormant: path.dormant ?? dormant });
  if (panic)
    recordChecks([throwing(recording.trace.acts.at(-1) ?? panic.at, [panic.detail])], keyOf(panic.at), panic.at, {
      ...path,
      call: regionAt(path),
      dormant:
        path.dormant ?? (path.call.dormant && routine.body.at(-1)?.kind !== 'jump' ? path.call.dormant : undefined),
    });
  recording.active.delete(routine);
}
