/** A test in a base class or a mixin is not collected where it stands, but runs in each class that inherits it. */
import { indexedBy } from '../../../group.ts';
import type { Test } from '../../../syntax/tests/facts.ts';
import { lastName } from '../../../syntax/walk.ts';
import { MOST_CANDIDATES } from './collections.ts';

/** The same tests, with each that a collected class among them inherits made as visible as that class. */
export function withInheritedVisibility(tests: readonly Test[]): Test[] {
  const suites = tests.flatMap(({ role, suite }) => (role === 'setup' && !suite.marks.length ? suite : []));
  const heirs = indexedBy(suites, ({ scope }) => scope.container?.bases.map(lastName) ?? []);
  return tests.map((test) => {
    const { role, name, suite, visibility } = test;
    if (role !== 'test' || visibility !== suite.visibility) return test;
    const heir = heirs
      .get(suite.title)
      ?.slice(0, MOST_CANDIDATES)
      .find((one) => one.visibility.rank > visibility.rank && !one.scope.definitions.has(name));
    return heir ? { ...test, visibility: heir.visibility } : test;
  });
}
