/** The state of a walk through one test. */
import type { Node, Routine, Span } from '../../tree.ts';
import { negated } from '../constants.ts';
import type { Dormancy, Fate, Guard, Mock, Site, Test, Trace } from '../facts.ts';
import type { Closure, Library, Scope } from '../scope.ts';
import { keyOf } from '../terms.ts';

/** A test, call or turn of a loop: something that can be left early, always or on some conditions. */
export interface Region {
  dormant?: Dormancy;
  guards: Guard[];
  /** How many guards stood around it when it began. */
  depth: number;
  /** For a call, the terms that it may return. */
  results: Node[];
  /** For a turn: it broke out, so that later turns never come. */
  endsLoop?: boolean;
}

/** The nearest `if` or handler, which gives a bare `fail()` its meaning. */
export interface Branch {
  /** What holds in this branch. Absent in a handler. */
  term?: Node;
  written: Node;
  site: Site;
  guard?: Guard;
  hasFailed: boolean;
}

/** What one whole trace gathers. */
export interface Recording {
  trace: Trace & { mocks: Mock[]; supplied: Set<string> };
  library: Library;
  role: Test['role'];
  /** Variables that some inner function assigns, at a time that cannot be known. */
  volatile: Set<string>;

  /** Calls made since the last run of assertions. */
  recentActs: Node[];
  hasChecked: boolean;
  /** Each act with the state that it ran in, for a test that asserts nothing. */
  actsInPlace: { term: Node; written: Node; path: Path; dormant?: Dormancy; guards: readonly Guard[] }[];
  /** What becomes of the Rust calls that may give an error. */
  fates: Map<Node, Fate>;
  stepsLeft: number;
  closures: Map<Node, Closure>;
  /** Terms that were returned or stored. A function among them may be called from anywhere. */
  escaped: Set<Node>;
  /** What was assigned without being declared, by name: in a hook, the values that its tests start with. */
  assigned: Map<string, Node>;
  /** The values that hooks gave, by name. */
  prepared: ReadonlyMap<string, Node>;
  /** Members that were set to a literal, and fields of a row that were set, with no call made since. */
  fields: Map<string, Node>;
  /** For each result that the test wrote into, the last values written. */
  overwritten: Map<Node, readonly Node[]>;
  /** Functions being followed, which a recursive call must not follow again. */
  active: Set<Routine | Node>;
  entered: Set<Routine>;
  /** The values of the file's own constants. */
  constants: Map<Node, Node>;
  /** The test takes a `done` callback or counts its assertions, so it waits for its callbacks. */
  waits: boolean;
  /** The test states how many assertions it makes, so one in a handler must run. */
  counts: boolean;
}

export interface Path {
  recording: Recording;
  scope: Scope;
  /** The running function's own scope, where an undeclared variable goes. */
  locals: Scope;
  dormant?: Dormancy;
  guards: readonly Guard[];
  rows: readonly Node[];

  /** The product of the enclosing tables' lengths, or Infinity once inner tables need not be repeated. */
  repeats: number;
  test: Region;
  call: Region;
  turn?: Region;
  branch?: Branch;
  /** In a `try`: the types that its handlers take. */
  catching?: Node[];
  /** The names of whatever receives the functions that are evaluated here. */
  holders?: readonly string[];
  isIncidental: boolean;
  /** Assertions here belong to something else, such as a fixture, and are not recorded. */
  isQuiet: boolean;
}

/** How many conditional ways out of one region are kept. */
export const MOST_GUARDS = 24;

export const siteOf = ({ scope }: Path, span: Span): Site => ({ program: scope.program, span });

/** Opens a block, which has variables of its own in every language but Python. */
export const nested = (path: Path): Path =>
  path.scope.program.language === 'python' ? path : { ...path, scope: path.scope.child() };

export const regionAt = ({ guards }: Pick<Path, 'guards'>): Region => ({
  guards: [],
  depth: guards.length,
  results: [],
});

export const dormancyOf = ({ dormant, test, call, turn }: Path): Dormancy | undefined =>
  dormant ?? test.dormant ?? call.dormant ?? turn?.dormant;

export const guardsOf = ({ guards, test, call, turn }: Path): Guard[] => [
  ...guards,
  ...test.guards,
  ...call.guards,
  ...(turn?.guards ?? []),
];

export const asleep = (path: Path, dormant: Dormancy | undefined): Path =>
  dormant ? { ...path, dormant: dormancyOf(path) ?? dormant } : path;

export const neverCalled = (site: Site): Dormancy => ({
  reason: 'unreachable',
  site,
  because: 'the function that holds it is never called',
});

export const guarded = (path: Path, kind: Guard['kind'], term: Node, at: Span, holders?: Path['holders']): Path => ({
  ...path,
  guards: [...path.guards, { kind, term, site: siteOf(path, at), holders }],
});

/** Begins a new region of a kind. What the old one, and any inside it, had become is kept. */
export function within(path: Path, kind: 'test' | 'call' | 'turn'): Path {
  const left = [path.turn, kind !== 'turn' && path.call, kind === 'test' && path.test];
  const guards = [...path.guards, ...left.flatMap((region) => (region ? region.guards : []))];
  const entered = { ...path, guards, dormant: dormancyOf(path), turn: undefined, [kind]: regionAt({ guards }) };
  return kind === 'test' ? { ...entered, call: regionAt({ guards }) } : entered;
}

/** Leaves a region: for good if nothing guards this point, and else whenever the last guard holds. */
export function leave(path: Path, region: Region, dormancy: Dormancy, when?: Node): void {
  if (dormancyOf(path) || path.branch?.hasFailed) return;
  const inner = [path.call, path.turn].flatMap((other) =>
    other && other !== region && other.depth >= region.depth ? other.guards : [],
  );
  const last = [...inner.filter(() => region !== path.turn), ...path.guards.slice(region.depth)].at(-1);
  const condition = when ?? last?.term;
  const isOtherWayOut = (guard: Guard) =>
    path.guards.length === region.depth + (when ? 0 : 1) && keyOf(guard.term) === keyOf(condition);
  if (!condition || region.guards.some(isOtherWayOut)) region.dormant = dormancy;
  else if (region.guards.length < MOST_GUARDS) {
    const kind = dormancy.reason !== 'unreachable' ? 'skip' : last?.kind === 'loop' ? 'loop' : 'condition';
    region.guards.push({ kind, term: negated(condition), site: when || !last ? dormancy.site : last.site });
  }
}
