/** Sets aside the tests that a change cannot have affected, so that they are neither parsed nor traced. */
import { indexedBy } from '../../../group.ts';
import { memoised } from '../../../memo.ts';
import { everyTest, outlineOf } from '../../../syntax/tests/collect/outline.ts';
import type { Outline, Unopened } from '../../../syntax/tests/collect/place.ts';
import type { Mark, Suite, Test } from '../../../syntax/tests/facts.ts';
import { makesStandIn } from '../../../syntax/tests/mocks.ts';
import type { Scope } from '../../../syntax/tests/scope.ts';
import { keyOf, keyOfAll } from '../../../syntax/tests/terms.ts';
import type { Tracer } from '../../../syntax/tests/trace/tracer.ts';
import type { Node, Program } from '../../../syntax/tree.ts';
import { textOf } from '../../../syntax/walk.ts';
import { pairOff, wordsIn } from './collections.ts';
import type { TestFile } from './test-files.ts';

export interface Tracers {
  base: Tracer;
  head: Tracer;
}

export interface Affected {
  before: Test[];
  after: Test[];
  /** What was set aside, at head. */
  bystanders: (Test | Unopened)[];
}

/** What each name of a file's test code is defined as, in any of its suites. */
function definitionsIn(program: Program): Map<string, string> {
  const scopes = new Set<Scope>(outlineOf(program).tests.map(({ suite }) => suite.scope));
  const definitions = new Map<string, string>();
  const describe = (node: Node) => (node.kind === 'import' ? keyOf(node) : textOf(program, node));
  for (const scope of scopes) {
    for (const [name, nodes] of scope.definitions) {
      // Source that shares a file with its tests is their subject, and a class's members have entries of their own.
      const own = nodes.filter(
        (node) =>
          (scope.isTestCode || /assert|skip/.test(describe(node))) &&
          !(node.kind === 'class' && node.form === 'module'),
      );
      const word = name.replace('!', '');
      if (own.length) definitions.set(word, (definitions.get(word) ?? '') + own.map(describe).join('\n'));
    }
  }
  return definitions;
}

/** Nothing is defined in terms of a test, so a change to one need not be followed. */
const TEST_HEADING = /^(@(?![\w.]*fixture)|#\[|(async )?def |func Test|class )/;

/** The names whose definitions changed, and those defined in terms of them. */
function changedNames(before: Program, after: Program, shared: ReadonlySet<string>): Set<string> {
  const [old, current] = [definitionsIn(before), definitionsIn(after)];
  const isTest = (name: string) =>
    /^(test|Test.)/.test(name) && TEST_HEADING.test(current.get(name) ?? old.get(name) ?? '');
  const changed = new Set(
    [...old.keys(), ...current.keys()].filter((name) => old.get(name) !== current.get(name) && !isTest(name)),
  );
  for (const word of shared.size ? wordsIn(after.text) : []) if (shared.has(word)) changed.add(word);
  if (!changed.size) return changed;
  const users = indexedBy(
    [...current].filter(([name]) => !isTest(name)),
    ([, text]) => new Set(wordsIn(text)),
  );
  for (const name of changed) for (const [user] of users.get(name) ?? []) changed.add(user);
  return changed;
}

const marksKey = (marks: readonly Mark[]) => marks.map(({ reason, when }) => `${reason} ${keyOf(when)}`).join();

/** Everything around a test that bears on it, and the words that that is written in. */
function surroundings(tracer: Tracer) {
  return memoised((suite: Suite): string => {
    const { dormant, guards, mocks, prepared } = tracer.ambienceOf(suite);
    const { decorators, tables, visibility, scope } = suite;
    const around = [...guards.map(({ term }) => term), ...decorators, ...tables, ...(scope.container?.bases ?? [])];
    const standIns = [
      ...mocks.map(({ name }) => name),
      ...[...prepared].flatMap(([name, term]) => (makesStandIn(term) ? name : [])),
    ];
    return `${dormant?.reason} ${visibility.rank} ${keyOfAll(around)} ${[...new Set(standIns)].join()}`;
  });
}

/** `shared` names the constants that changed in other files. */
export function affectedIn({ before, after }: TestFile, tracers: Tracers, shared: ReadonlySet<string>): Affected {
  const outline = (program?: Program): Outline => (program ? outlineOf(program) : { tests: [], unopened: [] });
  const [old, current] = [outline(before), outline(after)];
  if (!before || !after) return { before: everyTest(old), after: everyTest(current), bystanders: [] };

  const changed = changedNames(before, after, shared);
  const around = { base: surroundings(tracers.base), head: surroundings(tracers.head) };
  const identity = (item: Test | Unopened): string | undefined => {
    const { suite, marks } = item;
    const { program } = suite.scope;
    const tables = 'tables' in item ? item.tables : suite.tables;
    const spans = 'node' in item ? [item.node] : item.role === 'setup' ? suite.setup : [item.site.span];
    const text = [...spans, ...tables.flatMap(({ over, body }) => [...(over ? [over] : []), ...body])]
      .map((span) => textOf(program, span))
      .join('\n');
    if (changed.size && wordsIn(text).some((word) => changed.has(word))) return undefined;
    const own = 'node' in item ? '' : `${item.role} ${item.visibility.rank}`;
    return `${around[program === before ? 'base' : 'head'](suite)} ${marksKey(marks)} ${own} ${text}`;
  };

  const [closedBefore, closedAfter] = [new Set(old.unopened), new Set(current.unopened)];
  const same: [unknown, Test | Unopened][] = pairOff(closedBefore, closedAfter, identity);
  const testsBefore = new Set(everyTest({ tests: old.tests, unopened: [...closedBefore] }));
  const testsAfter = new Set(everyTest({ tests: current.tests, unopened: [...closedAfter] }));
  const bystanders = same.concat(pairOff(testsBefore, testsAfter, identity)).map(([, item]) => item);
  return { before: [...testsBefore], after: [...testsAfter], bystanders };
}
