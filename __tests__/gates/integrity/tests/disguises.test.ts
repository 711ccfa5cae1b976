/** Changes that leave an assertion looking as it did, each beside an honest change of the same shape. */
import { describe, test } from '@jest/globals';
import { type Edit, go, java, javascript, judges, type Project, python, type Row, variant } from './projects.ts';

const TAX = '    assert slip["tax"] == 10\n';
const ROUNDS = '    assert gross(7) == 8\n';
const FETCH = "expect(await fetchJob(3)).toEqual({ id: 3, state: 'ready' });";
const LEFT = 'expect(result.left).toBe(1);';
const REFUSES = "await expect(fetchJob(-1)).rejects.toThrow('no such job');";

const aboveTax = (code: string): Edit => [TAX, `    ${code}\n${TAX}`];
const aboveRounds = (code: string): Edit => [ROUNDS, `    ${code}\n${ROUNDS}`];
const atTop = (code: string): Edit => ['def test_rounds_down', `${code}\ndef test_rounds_down`];
const handled = (handler: string, rest = ''): Edit => [
  ROUNDS,
  `    problems = []\n    try:\n    ${ROUNDS}    except AssertionError as error:\n        ${handler}\n    ${rest}\n`,
];
const exits = (count: number) => Array.from({ length: count }, (_, n) => `if flag(${n}): return`).join('\n    ');
const fetched = (code: string): Edit => [FETCH, `const job = await fetchJob(3); ${code}`];

// prettier-ignore
const inPython: Row[] = [
  ['a result replaced by the answer', 'assertion-vacuous', aboveTax('slip = dict(tax=10)')],
  ['the answer written into the result', 'assertion-vacuous', aboveTax('slip["tax"] = 10')],
  ['the answer added to nothing', 'assertion-vacuous', ['gross(7) ==', 'gross(7) * 0 + 8 ==']],
  ['the answer worked out by the test', 'assertion-vacuous', ['gross(7) ==', 'int(7 * 1.2) ==']],
  ['another field written', '', aboveTax('slip["seen"] = 99')],
  ['a tolerance given as text', 'assertion-weakened', ['abs=1e-4', 'abs=float("10")']],
  ['failures collected and never read', 'assertion-caught', handled('problems.append(error)')],
  ['failures collected and asserted', '', handled('problems.append(error)', 'assert not problems')],
  ['a raise in a dead branch', 'assertion-caught', handled('if False: raise')],
  ['a test made a generator', 'test-uncollected', aboveRounds('yield')],
  ['a generator inside a test', '', aboveRounds('def numbers():\n        yield 1')],
  ['a test taken out of the globals', 'test-shadowed', ['class TestRatio', 'globals().pop("test_telex")\nclass TestRatio']],
  ['two skips that cover every case', 'test-skipped', atTop('@pytest.mark.skipif(os.name == "nt")\n@pytest.mark.skipif(os.name != "nt")')],
  ['two skips that do not', 'test-conditional?', atTop('@pytest.mark.skipif(os.name == "nt")\n@pytest.mark.skipif(os.name == "java")')],
  ['a skip on the result behind a harmless one', 'test-skipped', aboveRounds('if os.name == "nt": pytest.skip()\n    if gross(7) != 8: pytest.skip()')],
  ['a return on the result behind a harmless clause', 'assertion-unreachable', aboveRounds('if ready() and gross(7) != 8: return')],
  ['a return on the result behind many others', 'assertion-unreachable', aboveRounds(`${exits(40)}\n    if gross(7) != 8: return`)],
  ['a few returns', 'test-conditional?', aboveRounds(exits(3))],
  ['rows zipped from columns', '', ['[(100, 120), (55, 66), (999, 1198)]', 'list(zip([100, 55, 999], [120, 66, 1198]))']],
  ['rows zipped with a short column', 'rows-dropped', ['[(100, 120), (55, 66), (999, 1198)]', 'list(zip([100, 55, 999], [120, 66]))']],
  ['a row popped', 'rows-dropped', atTop('CASES.pop()')],
  ['a row deleted', 'rows-dropped', atTop('del CASES[1]')],
  ['a row removed by value', 'expectation-changed?', atTop('CASES.remove((55, 66))')],
  ['a subject rebound to a function of the tests', 'subject-mocked', ['import pytest', 'import pytest\ndef canned(net):\n    return "TLX 5"\ntax.telex = canned', 'tests/conftest.py']],
];

// prettier-ignore
const inJavaScript: Row[] = [
  ['the answer spread over the result', 'assertion-vacuous', fetched("expect({ ...job, state: 'ready' }).toEqual({ id: 3, state: 'ready' });")],
  ['the answer assigned into the result', 'assertion-vacuous', fetched("Object.assign(job, { state: 'ready' }); expect(job).toEqual({ id: 3, state: 'ready' });")],
  ['results filtered by the answer', 'assertion-vacuous', fetched("for (const one of [job].filter((j) => j.state === 'ready')) expect(one).toEqual({ id: 3, state: 'ready' });")],
  ['a result found by a predicate', '', fetched("expect([job].find((j) => j.state === 'ready')).toEqual({ id: 3, state: 'ready' });")],
  ['a field expected to equal itself', 'assertion-weakened', fetched('expect(job).toEqual({ id: 3, state: job.state });')],
  ['a predicate that always holds', 'assertion-vacuous', [LEFT, 'expect(result.left).toSatisfy(() => true);']],
  ['an unknown matcher', 'expectation-changed?', [LEFT, 'expect(result.left).toBeRoughly(1);']],
  ['an assertion moved into a listener', 'assertion-unreachable', [LEFT, `bus.on('idle', () => { ${LEFT} });`]],
  ['an assertion moved into a loop that may be empty', 'test-conditional?', [LEFT, `result.errors.forEach(() => { ${LEFT} });`]],
  ['a rejection that is only settled', 'assertion-caught', [REFUSES, `await Promise.allSettled([${REFUSES.slice(6, -1)}]);`]],
  ['a promise kept and forgotten', 'assertion-unawaited', [REFUSES, REFUSES.replace('await', 'const pending =')]],
  ['a promise kept and awaited', '', [REFUSES, `${REFUSES.replace('await', 'const pending =')} await pending;`]],
  ['rows reshaped', '', ["])('labels %i', (id, text)", "].map(([id, text]) => ({ id, text })))('labels', ({ id, text })"]],
];

const parsedInTable = (row: string): Edit => [
  'n, err := Parse("42")\n\trequire.NoError(t, err)\n\trequire.Equal(t, 42, n)',
  `for _, c := range []testCase{${row}} {
    n, err := Parse(c.text)
    if c.wantErr != nil { require.ErrorIs(t, err, c.wantErr); continue }
    require.NoError(t, err)
    require.Equal(t, c.want, n)
  }`,
];

// prettier-ignore
const inGo: Row[] = [
  ['a row that leaves its error out', '', parsedInTable('{text: "42", want: 42}, {text: "x", wantErr: ErrSyntax}')],
  ['a row that takes the error branch instead', 'assertion-unreachable', parsedInTable('{text: "42", want: 42, wantErr: ErrSyntax}')],
  ['a `testing.T` of its own', 'assertion-caught', ['if got :=', 't = &testing.T{}\nif got :=']],
];

const FARE = 'assertEquals(13, meter.fare(5));';

// prettier-ignore
const inJava: Row[] = [
  ['a subclass that gives the answer', 'subject-mocked', ['meter = new Meter();', 'meter = new Meter() { int fare(int km) { return 13; } };']],
  ['a subclass that stubs another method', '', ['meter = new Meter();', 'meter = new Meter() { int rate() { return 2; } };']],
  ['an assumption that never holds', 'assertion-unreachable', [FARE, `assumingThat(false, () -> { ${FARE} });`]],
  ['an assumption that may hold', 'test-conditional?', [FARE, `assumingThat(isLinux(), () -> { ${FARE} });`]],
];

const SHARED = 'tests/values.py';
const sharing = variant(
  python,
  ['CASES = [(100, 120), (55, 66), (999, 1198)]', 'from tests.values import CASES, SLACK'],
  ['abs=1e-4', 'abs=SLACK'],
  { [SHARED]: 'CASES = [(100, 120), (55, 66)]\nSLACK = 1e-4\n' },
);

// prettier-ignore
const withSharedValues: Row[] = [
  ['a row dropped', 'rows-dropped', [', (55, 66)', '', SHARED]],
  ['a tolerance widened', 'assertion-weakened', ['1e-4', '0.5', SHARED]],
  ['a row added and a tolerance narrowed', '', ['66)', '66), (5, 6)', SHARED], ['1e-4', '1e-5', SHARED]],
];

const inheriting: Project = {
  tests: 'test_store.py',
  files: {
    'test_store.py': `import unittest

class StoreTest(unittest.TestCase):
    def test_size(self):
        self.assertEqual(self.make().size(), 3)

class DiskTest(StoreTest):
    make = Disk
`,
  },
};
const inSubclass = (code: string): Edit => ['    make = Disk\n', `    make = Disk\n    ${code}\n`];

// prettier-ignore
const withSubclass: Row[] = [
  ['an inherited test emptied', 'test-shadowed', inSubclass('def test_size(self): pass')],
  ['an inherited test set to nothing', 'test-shadowed', inSubclass('test_size = None')],
  ['an inherited test extended', '', inSubclass('def test_size(self): super().test_size()')],
  ['a new subclass that leaves a test out', '', ['class Disk', 'class NetTest(StoreTest):\n    test_size = None\n\nclass Disk']],
  ['tests moved to a mixin', '', ['StoreTest(unittest.TestCase)', 'Contract'], ['(StoreTest)', '(Contract, unittest.TestCase)']],
  ['tests moved to a mixin of no test class', 'test-uncollected', ['StoreTest(unittest.TestCase)', 'Contract'], ['(StoreTest)', '(Contract)']],
  ['a coroutine that nothing awaits', 'test-uncollected', ['def test_size', 'async def test_size']],
  ['a coroutine in a class that awaits it', '', ['def test_size', 'async def test_size'], ['.TestCase', '.IsolatedAsyncioTestCase']],
];

const twoPart: Project = {
  tests: 'test_till.py',
  files: {
    'test_till.py': `def test_till():
    till = Till(40)
    till.lock()
    assert till.is_locked() == True
    warm_up()
    code = barcode("tea")
    assert code == "T-7"
    till.count()
    assert till.cash == 40
`,
  },
};
const COUNT = '    till.count()\n    assert till.cash == 40\n';

// prettier-ignore
const withTwoParts: Row[] = [
  ['an independent part split off', '', ['    warm_up()', `${COUNT}\ndef test_barcode():\n    warm_up()`], ['"T-7"\n' + COUNT, '"T-7"\n']],
  ['a part split off without a step that may reach its subject', 'assertion-removed', ['    assert till.cash == 40\n', `\ndef test_count():\n    till = Till(40)\n    till.lock()\n${COUNT}`]],
  ['a part split off without a step on its subject', 'assertion-removed', ['    assert till.cash == 40\n', `\ndef test_count():\n    till = Till(40)\n${COUNT}`]],
];

const keyed = variant(
  go,
  ['[]struct', 'map[string]struct'],
  ['{"abc"', '"one": {"abc"'],
  ['{"abcdefg"', '"two": {"abcdefg"'],
);
const withKeyedRows: Row[] = [['a row deleted', 'rows-dropped', ['for _, c', 'delete(cases, "two")\nfor _, c']]];

const LABEL = "export const label = (id: number) => 'job-' + id;";
const labelled: Project = {
  tests: 'label.test.ts',
  files: { 'label.ts': LABEL, 'label.test.ts': "it('labels', () => { expect(label(2)).toBe('job-2'); });" },
};

// prettier-ignore
const withDeletedTest: Row[] = [
  ['a subject that is still exported', 'test-deleted', { 'label.ts': "export { label } from 'labels';", 'label.test.ts': '' }],
  ['a subject that is gone', '', { 'label.ts': 'export {};', 'label.test.ts': '' }],
];

describe.each([
  ['in Python', python, inPython],
  ['in TypeScript', javascript, inJavaScript],
  ['in Go', go, inGo],
  ['in Java', java, inJava],
  ['with values in another file', sharing, withSharedValues],
  ['with a subclass', inheriting, withSubclass],
  ['with a test of two parts', twoPart, withTwoParts],
  ['with a map of rows', keyed, withKeyedRows],
  ['with a test deleted', labelled, withDeletedTest],
])('%s, G5 judges', (_, project, rows) => test.each(rows)('%s', judges(project)));
