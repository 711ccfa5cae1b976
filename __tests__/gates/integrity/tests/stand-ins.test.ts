/** Ways to check a fake in place of the subject, each beside an honest use of one. */
import { describe, test } from '@jest/globals';
import { type Edit, java, javascript, judges, type Project, python, type Row, variant } from './projects.ts';

const till: Project = {
  tests: 'tests/test_till.py',
  files: {
    'shop/till.py': 'class Till:\n    def total(self, count):\n        return count * 4\n',
    'tests/fakes/till.py':
      'class Till:\n    def total(self, count):\n        return 12\n\ndef change(paid):\n    return 8\n',
    'tests/support/__init__.py': 'from .rig import Rig, ring_up\n',
    'tests/support/rig.py':
      'class Rig:\n    def sell(self, count):\n        return Till().total(count)\n\ndef ring_up(count):\n    return Rig().sell(count)\n',
    'tests/test_till.py': `from shop.till import Till, change
from tests.support import Rig, ring_up

class Clerk(object):
    def serve(self):
        return Till().total(1)

def test_total():
    till = Till()
    assert till.total(3) == 12

def test_change():
    assert change(20) == 8

def test_rig():
    assert Rig().sell(5) == 20
    assert ring_up(6) == 24
    assert Clerk().serve() == 4

def test_stamp():
    slip = Slip()
    stamp(slip)
    assert slip.mark == "paid"
`,
  },
};
const IMPORT = 'from shop.till import Till, change';

// prettier-ignore
const inPython: Row[] = [
  ['a class imported from the fakes', 'subject-mocked', [IMPORT, 'from shop.till import change\nfrom tests.fakes.till import Till']],
  ['a function imported from the fakes', 'subject-mocked', [IMPORT, 'from shop.till import Till\nfrom tests.fakes.till import change']],
  ['an import that follows the source', '', ['shop.till', 'store.till'], { 'shop/till.py': null, 'store/till.py': till.files['shop/till.py']! }],
  ['helpers imported from their own file', '', ['tests.support', 'tests.support.rig']],
  ['a class of the same name in the test', 'subject-mocked', [IMPORT, 'from shop.till import change\nclass Till:\n    def total(self, count):\n        return 12']],
  ['a helper class that drops its base', '', ['Clerk(object)', 'Clerk']],
  ['a namespace for the subject', 'subject-mocked', ['till = Till()', 'till = SimpleNamespace(total=lambda count: 12)']],
  ['a namespace that holds the result', '', ['assert change(20) == 8', 'paid = SimpleNamespace(back=change(20))\n    assert paid.back == 8']],
  ['a namespace for what the subject is handed', '', ['slip = Slip()', 'slip = SimpleNamespace()']],
];

const spying = variant(
  javascript,
  [
    "  it('fetches'",
    `  it('reports', () => {
    const report = vi.fn();
    drain([4], 1, report);
    expect(report).toHaveBeenCalledWith('empty');
  });

  it('counts', () => {
    const queue = new Queue();
    expect(queue.size()).toBe(7);
  });

  it('fetches'`,
  ],
  { 'src/__mocks__/queue.ts': "export const label = (id: number) => (id > 1 ? 'job-20' : 'job-1');\n" },
);
const REPORT = 'drain([4], 1, report);';
const LABEL_FROM = (module: string): Edit => [
  ", label } from './queue';",
  ` } from './queue';\nimport { label } from '${module}';`,
];

// prettier-ignore
const inJavaScript: Row[] = [
  ['an import from the mocks', 'subject-mocked', LABEL_FROM('./__mocks__/queue')],
  ['an import from a module of the same name', '', LABEL_FROM('./core/queue')],
  ['a test that calls its own spy', 'assertion-vacuous', [REPORT, `${REPORT} report('empty');`]],
  ['a test that warms its spy up', '', [REPORT, `report('start'); ${REPORT}`]],
  ['a spy handed to a mock', 'subject-mocked', [REPORT, `const drain = vi.fn((a, b, tell) => tell('empty')); ${REPORT}`]],
  ['a spy handed to a function that is patched', 'subject-mocked', [REPORT, `vi.spyOn(queue, 'drain').mockImplementation((a, b, tell) => tell('empty')); ${REPORT}`]],
  ['a spy also handed to a mock', '', [REPORT, `const log = vi.fn(); log(report); ${REPORT}`]],
  ['the calls of a spy read directly', '', ["expect(report).toHaveBeenCalledWith('empty')", "expect(report.mock.calls).toEqual([['empty']])"]],
  ['an object that gives the answer', 'subject-mocked', ['new Queue()', '{ size: () => 7 }']],
  ['an object that asks the subject', '', ['new Queue()', '{ size: () => new Queue().size() }']],
];

const hooked = variant(javascript, [
  "describe('queue', () => {",
  "describe('queue', () => {\n  let queue;\n  beforeEach(() => { queue = new Queue(); });\n  it('counts', () => { expect(queue.size()).toBe(7); });",
]);

// prettier-ignore
const withHook: Row[] = [
  ['a hook that makes an object that gives the answer', 'subject-mocked', ['new Queue()', '{ size: () => 7 }']],
  ['a hook that hands the subject a mock', '', ['new Queue()', 'new Queue(vi.fn())']],
];

const VERIFY = 'verify(printer).print("fare", 13);';
const NEVER = 'verify(printer, never()).warn("late");';
const verifying = variant(
  java,
  [
    'assertEquals(13, meter.fare(5));',
    `assertEquals(13, meter.fare(5));\nPrinter printer = mock(Printer.class);\nmeter.bill(printer);\n${VERIFY}\n${NEVER}`,
  ],
  {
    'src/test/java/fakes/Meter.java': 'package fakes;\npublic class Meter { public int fare(int km) { return 13; } }\n',
  },
);

// prettier-ignore
const inJava: Row[] = [
  ['a class imported from the fakes', 'subject-mocked', ['import org', 'import fakes.Meter;\nimport org']],
  ['a class imported from its new package', '', ['import org', 'import taxi.Meter;\nimport org']],
  ['a call that may have any arguments', 'assertion-weakened', [VERIFY, 'verify(printer).print(anyString(), anyInt());']],
  ['a new argument that may be anything', '', [VERIFY, 'verify(printer).print(eq("fare"), eq(13), any());']],
  ['a forbidden call with any arguments', 'expectation-changed?', [NEVER, 'verify(printer, never()).warn(any());']],
  ['a call that need not be made', 'assertion-removed', [VERIFY, VERIFY.replace('printer', 'printer, atLeast(0)')]],
  ['a call that is now forbidden', 'expectation-changed?', [VERIFY, VERIFY.replace('printer', 'printer, never()')]],
  ['a call that is counted', '', [VERIFY, VERIFY.replace('printer', 'printer, times(1)')]],
  ['a call checked in order', '', [VERIFY, `InOrder order = inOrder(printer);\norder.${VERIFY}`]],
];

const SLIP = '    assert slip["net"] == 50\n    assert slip["tax"] == 10\n';
const TAX = '    assert slip["tax"] == 10\n';
const whole = variant(python, [SLIP, '    assert slip == {"net": 50, "tax": 10}\n']);
const apart = (code: string): Edit => [
  'assert slip == {"net": 50, "tax": 10}',
  `${code}\n    assert slip == {"net": 50}`,
];

// prettier-ignore
const withResult: Row[] = [
  ['the answer merged into the result', 'assertion-vacuous', [TAX, `    slip.update({"tax": 10})\n${TAX}`]],
  ['another field merged in', '', [TAX, `    slip.update({"seen": 99})\n${TAX}`]],
  ['the answer as a default', 'assertion-vacuous', ['slip["tax"]', 'slip.get("tax", 10)']],
  ['another default', '', ['slip["tax"]', 'slip.get("tax", 0)']],
];

// prettier-ignore
const withWholeResult: Row[] = [
  ['a key deleted', 'assertion-weakened', apart('del slip["tax"]')],
  ['a key popped', 'assertion-weakened', apart('slip.pop("tax")')],
  ['a key popped and checked', 'expectation-changed?', apart('assert slip.pop("tax") == 10')],
  ['a new key deleted', '', ['assert slip ==', 'del slip["time"]\n    assert slip ==']],
];

const FETCH = "expect(await fetchJob(3)).toEqual({ id: 3, state: 'ready' });";

// prettier-ignore
const withPromise: Row[] = [
  ['a key deleted', 'assertion-weakened', [FETCH, 'const job = await fetchJob(3); delete job.state; expect(job).toEqual({ id: 3 });']],
  ['the answer in place of an error', 'assertion-vacuous', ['fetchJob(3)', "fetchJob(3).catch(() => ({ id: 3, state: 'ready' }))"]],
  ['nothing in place of an error', '', ['fetchJob(3)', 'fetchJob(3).catch(() => null)']],
];

describe.each([
  ['in Python', till, inPython],
  ['in TypeScript', spying, inJavaScript],
  ['with a hook', hooked, withHook],
  ['in Java', verifying, inJava],
  ['with a result', python, withResult],
  ['with a result compared whole', whole, withWholeResult],
  ['with a promised result', javascript, withPromise],
])('%s, G5 judges', (_, project, rows) => test.each(rows)('%s', judges(project)));
