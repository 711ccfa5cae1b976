/** What G5 knows about tests, in the same terms for every language. */
import type { Loop, Node, Program, Routine, Span } from '../tree.ts';
import type { Scope } from './scope.ts';

export interface Site {
  program: Program;
  span: Span;
}

export type Relation =
  | 'equal'
  | 'near'
  | 'partial'
  | 'contains'
  | 'lacks'
  | 'bound'
  | 'type'
  | 'truthy'
  | 'falsy'
  | 'differs'
  | 'exists'
  | 'either'
  | 'throws'
  | 'succeeds'
  /** A matcher that Aegis does not know, named by `detail`. */
  | 'other'
  /** A call to a helper that is named like an assertion, with none to be seen inside. */
  | 'opaque'
  /** A failure that must not be reached, such as a `fail()` in a callback. */
  | 'unreached'
  /** A call that must not crash, in a test that asserts nothing. */
  | 'runs';

/** What an assertion says. Its nodes are terms: variables, helpers and table rows are replaced by their values. */
export interface Claim {
  relation: Relation;
  subject: Node;
  expected?: Node;
  /** A bound's operator, a matcher's name, `in any order`, or for `runs` a `Fate`. */
  detail?: string;
  /** The message that a thrown error must have. */
  message?: Node;
  /** As an absolute difference, where the numbers are known. */
  tolerance?: number;
}

export type DormancyReason =
  'skipped' | 'expected-to-fail' | 'uncollected' | 'shadowed' | 'unreachable' | 'caught' | 'unawaited';

/** Why a check cannot fail its test, and the code that makes it so. */
export interface Dormancy {
  reason: DormancyReason;
  site: Site;
  /** Completes "… because". */
  because?: string;
}

/** What becomes of a Rust result. `unwrapped unused` is `let _ = f().unwrap()`. */
export type Fate = 'unwrapped' | 'unwrapped unused' | 'ignored';

/** Something that must hold for a check to run. */
export interface Guard {
  kind: 'condition' | 'skip' | 'handler' | 'loop' | 'callback' | 'recovery';
  /** For a condition, the term that must be true. For a callback, the function. */
  term: Node;
  /** For a callback that the test does not wait for: the call, options or member that it is given to. */
  holders?: readonly string[];
  site: Site;
}

export interface Check extends Claim {
  site: Site;
  /** The assertion as written, without its layout or message. */
  written: string;
  /** The table rows that it runs with, outermost first. */
  rows: readonly Node[];

  /** The calls made since the last run of assertions: what this one is about. */
  acts: readonly Node[];
  /** The values that the test has written into its subject. */
  overwrites: readonly Node[];
  guards: readonly Guard[];
  dormant?: Dormancy;
  /** It holds whatever the code under test does. */
  isVacuous: boolean;
  /** It stands in a helper that prepares a value, or in a stand-in that the test hands to its subject. */
  isIncidental: boolean;
}

/** A function, or every export of a module, replaced by a stand-in. */
export interface Mock {
  name: string;
  site: Site;
}

/** The state in which a suite's or a test's code starts. */
export interface Ambience {
  dormant?: Dormancy;
  guards: readonly Guard[];
  mocks: readonly Mock[];
  /** The functions and classes of test code that are called and not followed. */
  supplied: ReadonlySet<string>;
  /** The values that hooks give to variables and to members of `self`, by name. */
  prepared: ReadonlyMap<string, Node>;
}

/** What a test would do if it ran. */
export interface Trace extends Omit<Ambience, 'prepared'> {
  checks: Check[];
  /** Every call that is not to an assertion or a helper. */
  acts: Node[];
  /** The names of the helpers that it calls. */
  helpers: Set<string>;
  /** It was too long to follow to its end. */
  isCutOff: boolean;
}

/** A skip or an expected failure, as a decorator, an annotation or a modifier puts it. */
export interface Mark {
  reason: DormancyReason;
  site: Site;
  because?: string;
  /** As written. Absent where the mark always applies. */
  when?: Node;
}

/**
 * How surely a runner's defaults find a test: 2 surely, 1 with some settings, 0 not at all. A project may have
 * settings of its own, so only a fall in rank means anything.
 */
export interface Visibility {
  rank: 0 | 1 | 2;
  site?: Site;
  because?: string;
}

/** A file, class, module or `describe` block. */
export interface Suite {
  /** Empty for a file. */
  title: string;
  parent?: Suite;
  scope: Scope;
  marks: Mark[];
  decorators: readonly Node[];
  /** Its hooks' bodies and its own statements, which run before or around its tests. */
  setup: Node[];
  /** Loops that define the tests inside, each with the declarations in its body. */
  tables: readonly Loop[];
  span: Span;
  visibility: Visibility;
}

export interface Test {
  /** A `helper` is any other function of test code, and a `setup` is a suite's. */
  role: 'test' | 'helper' | 'setup';
  name: string;
  suite: Suite;
  routine: Routine;
  site: Site;
  marks: Mark[];
  tables: readonly Loop[];
  visibility: Visibility;
}
