import type { Node, Span } from '../../tree.ts';
import { textOf } from '../../walk.ts';
import type { Ambience, Mark, Suite, Test, Trace } from '../facts.ts';
import type { Library } from '../scope.ts';
import { keyOf } from '../terms.ts';
import { evaluate } from './expressions.ts';
import { type Path, type Recording, regionAt, siteOf } from './path.ts';
import { applyMark } from './record.ts';
import { run } from './statements.ts';
import { follow } from './test-body.ts';
import { assignedByInnerFunctions } from './variables.ts';

/** The steps allowed to each test and, on top, to each file's tests together. Both get more for each character. */
const STEPS = { test: 2_000, file: 300_000, character: 40 };

const lengthOf = (spans: readonly Span[]): number => spans.reduce((sum, { start, end }) => sum + end - start, 0);

/** How many mocks, and how many values, a suite's setup hands down to its tests. */
const MOST_SHARED = 1_000;

const NO_AMBIENCE: Ambience = { guards: [], mocks: [], supplied: new Set(), prepared: new Map() };

/** Follows tests at one side of a change. */
export class Tracer {
  readonly #library: Library;
  readonly #traces = new Map<Test, Trace>();
  readonly #constants = new Map<Node, Node>();
  readonly #ambiences = new Map<Suite, Ambience>();
  /** A file's tests share its allowance, so that the whole cost is linear in its length. */
  readonly #spent = new Map<object, number>();

  /** The files that hold a test too long to follow to its end. */
  readonly cutOff = new Set<string>();

  constructor(library: Library) {
    this.#library = library;
  }

  /** The skips and mocks that a suite's marks and setup put on all its tests. */
  ambienceOf(suite: Suite | undefined): Ambience {
    if (!suite) return NO_AMBIENCE;
    let ambience = this.#ambiences.get(suite);
    if (!ambience) {
      const path = this.#start(
        suite,
        this.ambienceOf(suite.parent),
        suite.marks,
        STEPS.test * 10 + STEPS.character * lengthOf(suite.setup),
      );
      run(suite.setup, { ...path, isQuiet: true });
      if (path.recording.stepsLeft < 0) this.cutOff.add(suite.scope.program.path);
      const { dormant, guards } = path.test;
      const { trace, prepared, assigned } = path.recording;
      this.#ambiences.set(
        suite,
        (ambience = {
          dormant,
          guards,
          mocks: trace.mocks.slice(-MOST_SHARED),
          supplied: new Set([...trace.supplied].slice(-MOST_SHARED)),
          prepared: new Map([...prepared, ...assigned].slice(-MOST_SHARED)),
        }),
      );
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
      trace: {
        checks: [],
        acts: [],
        helpers: new Set(),
        guards: [],
        mocks: [...ambience.mocks],
        supplied: new Set(ambience.supplied),
        isCutOff: false,
      },
      library: this.#library,
      role: 'setup',
      volatile: new Set(),
      recentActs: [],
      hasChecked: false,
      actsInPlace: [],
      fates: new Map(),
      stepsLeft: steps,
      closures: new Map(),
      escaped: new Set(),
      assigned: new Map(),
      prepared: ambience.prepared,
      fields: new Map(),
      overwritten: new Map(),
      active: new Set(),
      entered: new Set(),
      constants: this.#constants,
      waits: false,
      counts: false,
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
    const own = STEPS.test + STEPS.character * lengthOf(role === 'setup' ? suite.setup : [routine]);
    const steps = own + Math.max(0, STEPS.file + STEPS.character * site.program.text.length - spent);
    const path = this.#start(suite, this.ambienceOf(role === 'setup' ? suite.parent : suite), test.marks, steps);
    const { recording } = path;
    const { trace } = recording;
    recording.role = role;
    recording.volatile = assignedByInnerFunctions(routine);
    recording.counts = /\.(plan|assertions|hasAssertions)\(/.test(text);
    recording.waits = role === 'setup' || recording.counts || waitsForCallbacks(test, text);
    try {
      follow(test, path);
    } catch (error) {
      if ((error as Error).name !== 'RangeError') throw error;
      recording.stepsLeft = -1;
    }
    this.#spent.set(site.program, spent + Math.max(0, steps - recording.stepsLeft - own));
    trace.isCutOff = recording.stepsLeft < 0;
    if (trace.isCutOff) this.cutOff.add(site.program.path);
    if (role === 'test' && trace.checks.every(({ isVacuous, dormant }) => isVacuous && !dormant))
      recordActsAsChecks(recording);
    return trace;
  }
}

function waitsForCallbacks({ routine: { params }, tables, site }: Test, text: string): boolean {
  const takesDone = params.length > 0 && !tables.length && !/^(t|ctx|context)$/.test(keyOf(params[0]));
  if (site.program.language === 'go') return /Wait|<-|Sleep|Eventually/.test(text);
  return site.program.language === 'javascript' && takesDone;
}

/** A test that asserts nothing still checks that its calls do not crash. */
function recordActsAsChecks({ actsInPlace, fates, trace }: Recording): void {
  for (const { term, written, path, dormant, guards } of actsInPlace) {
    const { rows, isIncidental } = path;
    trace.checks.push({
      relation: 'runs',
      subject: term,
      detail: fates.get(term),
      site: siteOf(path, written),
      written: keyOf(written),
      rows,
      acts: [],
      overwrites: [],
      guards,
      dormant,
      isVacuous: false,
      isIncidental,
    });
  }
}
