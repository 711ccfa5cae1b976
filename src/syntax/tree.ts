/** The one small tree that every language is lowered to. Types, modifiers and punctuation are left out. */

export type LanguageName = 'python' | 'javascript' | 'go' | 'rust' | 'java';

/** Offsets into the file's text. */
export interface Span {
  start: number;
  end: number;
}

/** `this` and `self` are names. A Rust macro's name ends in `!`. */
export interface Name extends Span {
  kind: 'name';
  name: string;
}

/** `value` is a string's content, a number in decimal, `true`, `false` or `null` (also None, nil and undefined). */
export interface Literal extends Span {
  kind: 'literal';
  type: 'string' | 'number' | 'boolean' | 'null' | 'regex';
  value: string;
}

/** `a.b`, `a?.b` and `a::b`. */
export interface Member extends Span {
  kind: 'member';
  object: Node;
  name: string;
}

/** Also `new`, a macro, an annotation with arguments, and the `assert` statement. A named argument is a `pair`. */
export interface Call extends Span {
  kind: 'call';
  callee: Node;
  args: Node[];
}

/**
 * Operators have one spelling: `==` and `!=` (also for `===` and `is`), `<`, `in`, `!`, `&&`, `||`, `+`, `instanceof`,
 * `await`, `[]` (indexing), `?:` (test, then, else), `...` (spread), `template` (an interpolated string), `&` (address),
 * `matches` (a value and a pattern), `go`, `defer`. Any other construct has its grammar's name and its parts as operands.
 */
export interface Operation extends Span {
  kind: 'operation';
  operator: string;
  operands: Node[];
}

/** A list, tuple, set, map or struct, or a pattern that takes one apart. Keyed items are pairs. */
export interface Collection extends Span {
  kind: 'collection';
  items: Node[];
  /** The struct's type, or a Go slice's element type. */
  type?: string;
  /** The fields of a Go struct declared in place, which positional items fill in order. */
  fields?: string[];
}

/** A key written as a bare word is a string literal. */
export interface Pair extends Span {
  kind: 'pair';
  key: Node;
  value: Node;
}

/** A function, method, lambda or Rust macro. An expression body, or a Rust tail expression, is a `return`. */
export interface Routine extends Span {
  kind: 'function';
  /** Absent for a lambda. */
  name?: string;
  /** The type of a Go method's receiver. */
  owner?: string;
  /** Names and patterns. One with a default is an `assign`. */
  params: Node[];
  /** Decorators, annotations and attributes. The span includes them. */
  decorators: Node[];
  isAsync: boolean;
  body: Node[];
}

/** A class, interface, struct, enum, `impl` or `mod`. A field is an `assign`. */
export interface Container extends Span {
  kind: 'class';
  name: string;
  /** `module` is Rust's `mod name { }`, and `module-file` its `mod name;`. An `impl`'s trait is its base. */
  form: 'class' | 'abstract' | 'impl' | 'module' | 'module-file';
  bases: Node[];
  decorators: Node[];
  body: Node[];
}

/** An assignment or a declaration. `a += b` is `a = a + b`. */
export interface Assign extends Span {
  kind: 'assign';
  target: Node;
  value?: Node;
  /** It brings a new variable into scope. Never set for Python. */
  declares: boolean;
}

/** Each arm of a `switch` or `match` is an `if` of its own, in one `block`. */
export interface If extends Span {
  kind: 'if';
  test: Node;
  then: Node[];
  otherwise: Node[];
}

/** `for target in over`, or `while test`. For Go's `range`, `key` takes the index. */
export interface Loop extends Span {
  kind: 'loop';
  key?: Node;
  target?: Node;
  over?: Node;
  test?: Node;
  body: Node[];
}

export interface Try extends Span {
  kind: 'try';
  body: Node[];
  handlers: Handler[];
  /** Python's `else`. */
  otherwise: Node[];
  cleanup: Node[];
}

export interface Handler extends Span {
  kind: 'handler';
  /** Empty where it catches everything. */
  types: Node[];
  variable?: string;
  body: Node[];
}

/** Python's `with`. An item with `as` is an `assign`. */
export interface With extends Span {
  kind: 'with';
  items: Node[];
  body: Node[];
}

export interface Jump extends Span {
  kind: 'jump';
  jump: 'return' | 'throw' | 'break' | 'continue';
  value?: Node;
}

export interface Block extends Span {
  kind: 'block';
  body: Node[];
  /** Rust attributes on the statement or item inside, such as `cfg(test)`. */
  decorators?: Node[];
}

/** One imported name. JavaScript's `const a = require('b')` is one too. */
export interface Import extends Span {
  kind: 'import';
  /** As written, with `.` for Rust's `::`. */
  module: string;
  /** Absent when the module itself is bound. `*` for a wildcard. */
  imported?: string;
  local: string;
}

/** A definition or test that is the same text on both sides of a change. It is parsed only when opened. */
export interface Unchanged extends Span {
  kind: 'unchanged';
  name?: string;
  open(): Node[];
}

export type Node =
  | Name
  | Literal
  | Member
  | Call
  | Operation
  | Collection
  | Pair
  | Routine
  | Container
  | Assign
  | If
  | Loop
  | Try
  | Handler
  | With
  | Jump
  | Block
  | Import
  | Unchanged;

/** What a front end makes of a text. */
export interface Lowered {
  body: Node[];
  /** Those outside `unchanged` nodes. */
  comments: Span[];
  /** The offset of the first thing that did not parse. `body` then holds what could be recovered. */
  errorAt?: number;
}

export interface Program extends Lowered {
  path: string;
  language: LanguageName;
  text: string;
}
