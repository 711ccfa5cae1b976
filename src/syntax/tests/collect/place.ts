import type { Loop, Node, Routine, Unchanged } from '../../tree.ts';
import type { Mark, Suite, Test } from '../facts.ts';
import { CONVENTIONS, dimmer } from './conventions.ts';

/** Tests and helpers that are the same on both sides of the change, and are parsed only if they must be. */
export interface Unopened {
  node: Unchanged;
  suite: Suite;
  marks: Mark[];
  open(): Outline;
}

export interface Outline {
  /** Each suite's setup comes before its tests. */
  tests: Test[];
  unopened: Unopened[];
}

/** Where a statement stands. */
export interface Place {
  suite: Suite;
  marks: Mark[];
  tables: readonly Loop[];
  found: Outline;
  /** Under a condition or in a loop, where statements are not the suite's setup. */
  isNested: boolean;
}

/** Marks a hook's function among a suite's setup. */
export const HOOK = 'hook';

export const routineOf = (at: Node | Suite['span'], body: Node[]): Routine => ({
  kind: 'function',
  start: at.start,
  end: at.end,
  params: [],
  decorators: [],
  isAsync: false,
  body,
});

export function add(
  role: Test['role'],
  name: string,
  routine: Routine,
  at: Suite['span'],
  place: Place,
  own: Partial<Pick<Test, 'marks' | 'tables'>> = {},
): void {
  const { suite } = place;
  const { program } = suite.scope;
  place.found.tests.push({
    role,
    name,
    suite,
    routine,
    site: { program, span: at },
    marks: [...place.marks, ...(own.marks ?? [])],
    tables: [...place.tables, ...(own.tables ?? [])],
    visibility: dimmer(suite.visibility, CONVENTIONS[program.language].routine?.(routine, suite)),
  });
}

export function nestedSuite(title: string, at: Node, body: readonly Node[], place: Place, own: Partial<Suite>): Suite {
  const parent = place.suite;
  const { decorators, visibility } = parent;
  const marks = [...place.marks, ...(own.marks ?? [])];
  const scope = parent.scope.child().define(body);
  return { title, parent, scope, decorators, setup: [], tables: place.tables, span: at, visibility, ...own, marks };
}
