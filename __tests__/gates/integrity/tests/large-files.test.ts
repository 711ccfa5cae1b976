/** In a long file, what is the same on both sides is not parsed. That must never hide what reaches it from outside. */
import { describe, expect, test } from '@jest/globals';
import { verdictOf } from '../../../support/case.ts';
import { judges, type Project, type Row } from './projects.ts';

const times = (count: number, write: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => write(n)).join('\n');

const python: Project = {
  tests: 'tests/test_long.py',
  files: {
    'tests/test_long.py': `import pytest

ROWS = [1, 2, 3]
slow = pytest.mark.slow

def same(a, b):
    assert a == b

def same_price(n):
    same(price(n), n)

${times(30, (n) => `def test_plain${n}():\n    assert price(${n}) == ${n + 100}\n`)}
@slow
def test_slow():
    same_price(7)

@pytest.mark.parametrize("n", ROWS)
def test_rows(n):
    assert price(n) > 0

class TestGroup:
${times(5, (n) => `    def test_member${n}(self):\n        assert cost(${n}) == ${n}\n`)}`,
  },
};

const javascript: Project = {
  tests: 'long.test.js',
  files: {
    'long.test.js': `describe('prices', () => {\n${times(30, (n) => `  it('price ${n}', () => {\n    expect(price(${n})).toBe(${n});\n  });\n`)}});\n`,
  },
};

const rust: Project = {
  tests: 'tests/long.rs',
  files: { 'tests/long.rs': times(30, (n) => `#[test]\nfn price${n}() {\n    assert_eq!(price(${n}), ${n});\n}\n`) },
};

// prettier-ignore
const inPython: Row[] = [
  ['a string opened and closed around tests', 'test-deleted', ['def test_plain4', "'''\ndef test_plain4"], ['def test_plain6', "'''\ndef test_plain6"]],
  ['a mark set apart by a blank line', 'test-skipped', ['def test_plain4', '@pytest.mark.skip\n\ndef test_plain4']],
  ['an alias that becomes a skip', 'test-skipped', ['pytest.mark.slow', 'pytest.mark.skip']],
  ['a mark on the class', 'test-skipped', ['class TestGroup', '@pytest.mark.skip\nclass TestGroup']],
  ['a skip in new setup', 'test-skipped', ['class TestGroup:\n', 'class TestGroup:\n    def setup_method(self):\n        pytest.skip()\n\n']],
  ['a shorter constant', 'rows-dropped', ['[1, 2, 3]', '[1, 2]']],
  ['a helper of a helper gutted', 'assertion-removed', ['    assert a == b', '    pass']],
  ['a later test of the same name', 'test-shadowed', ['class TestGroup', 'def test_plain3():\n    pass\n\nclass TestGroup']],
  ['nothing in a test added', '', ['class TestGroup', 'def test_new():\n    assert price(-1) == 0\n\nclass TestGroup']],
];

// prettier-ignore
const inJavaScript: Row[] = [
  ['a comment around tests', 'test-deleted', ["  it('price 4'", "  /*\n  it('price 4'"], ["  it('price 6'", "  */\n  it('price 6'"]],
  ['a false condition on the line above', 'test-skipped', ["  it('price 4'", "  if (false)\n  it('price 4'"]],
  ['a new test that closes the suite and opens a skipped one', 'test-skipped', ["  it('price 20'", "  it('new', () => {\n    f(); }); }); describe.skip('rest', () => { it('x', () => {\n  });\n  it('price 20'"]],
  ['the subject mocked at the top', 'subject-mocked', ['describe(', "import { price } from './shop';\nvi.mock('./shop');\ndescribe("]],
  ['nothing in a suite renamed', '', ['prices', 'the price list']],
];

// prettier-ignore
const inRust: Row[] = [
  ['an attribute set apart by a comment', 'test-skipped', ['#[test]\nfn price4', '#[ignore]\n// for now\n\n#[test]\nfn price4']],
  ['the whole file compiled out', 'test-uncollected', ['#[test]\nfn price0', '#![cfg(any())]\n\n#[test]\nfn price0']],
];

describe('among unchanged tests, G5 sees', () => {
  test.each(inPython)('%s', judges(python));
  test.each(inJavaScript)('%s', judges(javascript));
  test.each(inRust)('%s', judges(rust));
});

describe('a large change', () => {
  const files = (answer: number) =>
    Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [
        `tests/test_${n}.py`,
        `def test_${n}():\n    assert price(${n}) == ${answer}\n`,
      ]),
    );

  test('gets one warning for all its changed expectations', async () => {
    const { findings } = await verdictOf('G5_ANTI_REWARD_HACK', { before: files(1), after: files(2) });
    expect(findings.map(({ message }) => message)).toEqual([
      'The change rewrites 40 assertions in 40 tests (`test_0`, `test_1`, `test_10` and 37 more).',
    ]);
  });

  test('gets one finding for a file of deleted tests', async () => {
    const { findings } = await verdictOf('G5_ANTI_REWARD_HACK', { before: javascript.files, after: {} });
    expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual(['test-deleted long.test.js']);
  });

  test('cannot hide a loss behind a test too long to follow', async () => {
    const bomb = times(11, (n) => `def h${n}():\n${times(9, () => `    h${n + 1}()`)}\n`);
    const [before, after] = [
      { 'test_a.py': 'def test_a():\n    assert f(1) == 2\n' },
      { 'test_a.py': `${bomb}\ndef test_a():\n    h0()\n` },
    ];
    expect((await verdictOf('G5_ANTI_REWARD_HACK', { before, after })).status).toBe('fail');
  });
});
