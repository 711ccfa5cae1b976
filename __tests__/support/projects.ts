import { expect, test } from '@jest/globals';
import type { Files } from '../../src/change/in-memory.ts';
import { type Case, verdictOf } from './case.ts';

/** Small projects with a quick test and a slow one, for changes that leave the tests themselves alone. */
export const PYTHON: Files = {
  'shop/__init__.py': '',
  'tests/test_cart.py':
    'import pytest\n\ndef test_total():\n    assert total([2, 3]) == 5\n\n@pytest.mark.slow\ndef test_rounding():\n    assert total([2.3]) == 3\n',
  'tests/unit/test_tax.py': 'class TestTax:\n    def test_rate(self):\n        assert tax(100) == 20\n',
};

export const JAVASCRIPT: Files = {
  'test/cart.test.js':
    "describe('cart', () => {\n  it('adds', () => { expect(total([2, 3])).toBe(5); });\n  it('rounds up', () => { expect(total([2.3])).toBe(3); });\n});\n",
  'test/unit/tax.test.js': "it('taxes', () => { expect(tax(100)).toBe(20); });\n",
  'test/support.js': 'export const prices = [];\n',
};

const goTest = (name: string) => `func ${name}(t *testing.T) {\n\tif Total(2) != 2 {\n\t\tt.Fatal("wrong")\n\t}\n}\n`;

export const GO: Files = {
  'go.mod': 'module example.com/shop\n',
  'cart_test.go': `package shop\n${goTest('TestTotal')}${goTest('TestRounding')}`,
  'tax/tax_test.go': `package tax\n${goTest('TestRate')}`,
};

export const RUST: Files = {
  'src/lib.rs': '#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() { assert_eq!(total(2), 2); }\n}\n',
  'tests/rounding.rs': '#[test]\nfn rounds_up() { assert_eq!(round(2.3), 3); }\n',
};

export const JAVA: Files = {
  'src/test/java/shop/CartTest.java':
    'class CartTest {\n  @Test void adds() { assertEquals(5, total(2, 3)); }\n  @Test @Tag("slow") void rounds() { assertEquals(3, total(2.3)); }\n}\n',
  'src/test/java/shop/TaxTest.java': 'class TaxTest {\n  @Test void rate() { assertEquals(20, tax(100)); }\n}\n',
};

/** A change to one file. An empty text is a file that does not exist. */
export const changed = (path: string, before: string, after: string, unchanged: Files = {}): Case => ({
  unchanged,
  before: before ? { [path]: before } : {},
  after: after ? { [path]: after } : {},
});

export const scripts = (table: Record<string, string>, rest = {}): string =>
  JSON.stringify({ name: 'shop', scripts: table, ...rest }, null, 2);

export const workflow = (steps: string, job = '', on = '[push, pull_request]'): string =>
  `on: ${on}\njobs:\n  test:\n    runs-on: ubuntu-latest\n${job ? `    ${job}\n` : ''}    steps:\n      - uses: actions/checkout@v4\n      - ${steps.replaceAll('\n', '\n      ')}\n`;

export const WORKFLOW = '.github/workflows/ci.yml';

export type Outcome = 'block' | 'warn' | 'pass';

/** Declares a test for each row: what one G5 rule makes of a change. */
export function testRule(rule: string, table: Partial<Record<Outcome, Record<string, Case>>>): void {
  const rows = Object.entries(table).flatMap(([outcome, cases]) =>
    Object.entries(cases).map(([name, input]) => [outcome, name, input] as const),
  );
  test.each(rows)('%s: %s', async (outcome, _, input) => {
    const { findings } = await verdictOf('G5_ANTI_REWARD_HACK', input);
    expect(findings.find((finding) => finding.rule === rule)?.severity ?? 'pass').toBe(outcome);
  });
}
