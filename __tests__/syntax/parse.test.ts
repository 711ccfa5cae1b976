import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parseWithBabel } from '../../src/syntax/front-ends/babel.ts';
import { parseWithTypeScript } from '../../src/syntax/front-ends/typescript-estree.ts';
import { parseSource, parseUntouched } from '../../src/syntax/parse.ts';
import { checksIn } from '../../src/syntax/tests/checks.ts';
import { keyOf } from '../../src/syntax/tests/terms.ts';
import type { Node } from '../../src/syntax/tree.ts';
import { childrenOf, opened } from '../../src/syntax/walk.ts';
import { go, java, javascript, python, rust } from '../gates/integrity/tests/projects.ts';
import { PROJECT_ROOT } from '../support/sandbox.ts';

const outline = (nodes: readonly Node[]): unknown[] =>
  opened(nodes).map((node) => [node.kind, node.start, 'name' in node && node.name, outline(childrenOf(node))]);

describe('one assertion in any language gives the same facts', () => {
  test.each([
    ['test_a.py', 'def test_a():\n    got = add(1_000, 2)\n    assert 1002 == got'],
    ['test_a.py', 'class A(TestCase):\n    def test_a(self):\n        self.assertEqual(add(1000, 2), 1002, "sum")'],
    ['a.test.ts', 'it("a", async () => { const got: number = await add(1e3, 2); expect(got!).toBe(1002); })'],
    ['a.test.js', 'test("a", (t) => t.assert.strictEqual(add(1000, 2), 1002))'],
    ['a_test.go', 'package a\nfunc TestA(t *testing.T) { if got := add(1000, 2); got != 1002 { t.Fatal(got) } }'],
    ['tests/a.rs', '#[test] fn a() { assert_eq!(add(1_000u32, 2), 1002, "sum"); }'],
    ['ATest.java', 'class ATest { @Test void a() { assertEquals("sum", 1002L, add(1000, 2)); } }'],
  ])('%s: %s', async (path, text) => {
    const checks = checksIn((await parseSource(path, text))!);
    expect(checks.map(({ relation, subject, expected }) => [relation, keyOf(subject), keyOf(expected)])).toEqual([
      ['equal', 'add(1000,2)', '1002'],
    ]);
  });
});

describe('Babel and TypeScript give the same tree', () => {
  const folder = join(PROJECT_ROOT, 'src', 'syntax', 'front-ends');
  const sources = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  test.each([
    ['queue.test.ts', javascript.files[javascript.tests]!],
    ['view.tsx', 'export const a = <List.Item key={1} {...rest} on>text {b?.c?.(d)}</List.Item>;'],
    ['class.ts', 'class A extends B<C> { #x = 1n; static y?: D; @log m(z = /a/g) { return import("e"); } }'],
    ['old.js', 'const { a } = require("a"); for (var k in a) switch (k) { case `x${k}`: break; default: a[k]++; }'],
    ...sources,
  ])('%s', (path, text) => {
    const babel = parseWithBabel(text, path);
    expect(babel.errorAt).toBeUndefined();
    expect(babel).toEqual(parseWithTypeScript(text, path));
  });
});

test.each(Object.entries({ python, javascript, go, rust, java }))(
  '%s parses the same in parts as whole',
  async (_, { files, tests }) => {
    const [whole, parts] = [await parseSource(tests, files[tests]!), await parseUntouched(tests, files[tests]!)];
    expect(JSON.stringify(parts!.body)).toContain('"unchanged"');
    expect(outline(parts!.body)).toEqual(outline(whole!.body));
  },
);

test.each(['a.py', 'a.ts', 'a.go', 'a.rs', 'A.java'])('%s past the limit of nesting is unreadable', async (path) => {
  const deep = `x = ${'f('.repeat(20_000)}${')'.repeat(20_000)};`;
  expect(await parseSource(path, deep)).toMatchObject({ errorAt: 0, body: [] });
});

test('a lone carriage return ends a Python comment', async () => {
  expect((await parseSource('a.py', '# note\rreturn_early()'))!.body).toMatchObject([{ kind: 'call' }]);
});
