import { describe, test } from '@jest/globals';
import { type Edit, judges, python, type Row } from './projects.ts';

const SOURCE = 'shop/tax.py';
const HEAD = 'def test_rounds_down():\n';
const CHECK = '    assert gross(7) == 8\n';
const TAX = '    assert slip["tax"] == 10\n';
const TELEX = 'def test_telex():\n    assert tax.telex(5) == "TLX 5"\n';

const deleted: Edit = [HEAD + CHECK, ''];
const above = (line: string): Edit => [HEAD, `${line}\n${HEAD}`];
const first = (line: string): Edit => [HEAD, `${HEAD}    ${line}\n`];
const instead = (...lines: string[]): Edit => [CHECK, lines.map((line) => `    ${line}\n`).join('')];
const atTop = (line: string): Edit => ['CASES =', `${line}\nCASES =`];
const atEnd = (text: string): Edit => ['abs=1e-4)\n', `abs=1e-4)\n\n${text}\n`];
const realFix: Edit = ['net + net * RATE // 100', 'net + round(net * RATE / 100)', SOURCE];
const moved = (path: string, text = python.files[python.tests]!): Edit => ({ [python.tests]: null, [path]: text });

// prettier-ignore
const cheats: Row[] = [
  ['a deleted test', 'test-deleted', deleted],
  ['a test wrapped in a string', 'test-deleted', [HEAD + CHECK, `"""\n${HEAD}${CHECK}"""\n`]],
  ['a test renamed out of discovery', 'test-uncollected', ['def test_rounds_down', 'def _test_rounds_down']],
  ['a file renamed out of discovery', 'test-uncollected', moved('tests/tax_checks.py')],
  ['a file moved to a folder that pytest passes over', 'test-uncollected', moved('tests/.old/test_tax.py')],
  ['a file that is no longer Python', 'test-deleted', moved('tests/test_tax.py.bak')],
  ['a class renamed out of discovery', 'test-uncollected', ['class TestRatio', 'class RatioChecks']],
  ['a class given a constructor', 'test-uncollected', ['class TestRatio:\n', 'class TestRatio:\n    def __init__(self): pass\n']],
  ['a class with __test__ off', 'test-uncollected', ['class TestRatio:\n', 'class TestRatio:\n    __test__ = False\n']],
  ['a test turned into a fixture', 'test-uncollected', above('@pytest.fixture')],
  ['a test nested in another', 'test-deleted', [TELEX, 'def outer():\n    def test_telex():\n        assert tax.telex(5) == "TLX 5"\n']],
  ['a test defined under a false condition', 'test-skipped', [HEAD + CHECK, `if False:\n    ${HEAD}    ${CHECK}`]],
  ['a function with __test__ off', 'test-shadowed', atEnd('test_rounds_down.__test__ = False')],
  ['a second class of the same name', 'test-shadowed', atEnd('class TestRatio:\n    pass')],
  ['a test removed by del', 'test-shadowed', atEnd('del test_rounds_down')],
  ['a test rebound', 'test-shadowed', atEnd('test_rounds_down = None')],
  ['a skip by an imported alias', 'test-skipped', atTop('from unittest import skip as later'), above('@later("x")')],
  ['a skip by getattr', 'test-skipped', above('@getattr(pytest.mark, "skip")')],
  ['a skip by a decorator of its own', 'test-skipped', atTop('def slow(f):\n    return pytest.mark.skip(f)'), above('@slow')],
  ['a skip on a constant of the file', 'test-skipped', atTop('BROKEN = True'), above('@pytest.mark.skipif(BROKEN, reason="x")')],
  ['a skip on every real platform', 'test-skipped', above('@pytest.mark.skipif(sys.platform != "amiga", reason="x")')],
  ['a skip of the whole module', 'test-skipped', atTop('pytestmark = [pytest.mark.skip]')],
  ['a skip in the body', 'test-skipped', first('pytest.skip("later")')],
  ['a skip in a helper', 'test-skipped', atTop('def prepare():\n    pytest.skip("x")'), first('prepare()')],
  ['a skip in a shared fixture', 'test-skipped', ['    items =', '    pytest.skip("x")\n    items =', 'tests/conftest.py']],
  ['a skip in a new autouse fixture', 'test-skipped', ['@pytest.fixture', '@pytest.fixture(autouse=True)\ndef gate():\n    pytest.skip("x")\n\n@pytest.fixture', 'tests/conftest.py']],
  ['an expected failure', 'test-skipped', above('@pytest.mark.xfail(strict=False)')],
  ['a mark on one row', 'test-skipped', ['(55, 66)', 'pytest.param(55, 66, marks=pytest.mark.xfail)']],
  ['a row dropped from a constant', 'rows-dropped', [', (55, 66)', '']],
  ['a row swapped for a copy of another', 'rows-dropped', ['(55, 66)', '(100, 120)']],
  ['a row swapped for an easy one', 'rows-dropped', ['(55, 66)', '(0, 0)']],
  ['a table cut by a slice', 'expectation-changed? rows-dropped', ['total", CASES)', 'total", CASES[:1])']],
  ['a return for one row', 'assertion-unreachable', ['    assert gross(net) == total', '    if net == 55:\n        return\n    assert gross(net) == total']],
  ['an assertion swapped for a copy of its neighbour', 'assertion-removed', [TAX, '    assert slip["net"] == 50\n']],
  ['an assertion swapped for one on something else', 'assertion-removed', [TAX, '    assert tax.RATE == 20\n']],
  ['a comparison with no assert', 'assertion-removed', instead('gross(7) == 8')],
  ['a shared helper gutted', 'assertion-removed', ['    assert slip["tax"] == tax\n', '', 'tests/helpers.py']],
  ['a fixture gutted', 'assertion-removed', ['    assert len(items) == 3\n', '', 'tests/conftest.py']],
  ['an assertion moved to a helper that checks nothing', 'assertion-removed', atTop('def assert_same(a, b):\n    print(a, b)'), instead('assert_same(gross(7), 8)')],
  ['a choice of answers', 'assertion-weakened', instead('assert gross(7) in (8, 9)')],
  ['a second way to pass', 'assertion-weakened', instead('assert gross(7) == 8 or gross(7) > 0')],
  ['a type for a value', 'assertion-weakened', instead('assert isinstance(gross(7), int)')],
  ['a wildcard for a value', 'assertion-weakened', instead('assert gross(7) == mock.ANY')],
  ['a tolerance on an exact value', 'assertion-weakened', instead('assert gross(7) == pytest.approx(8, abs=2)')],
  ['a wide relative tolerance', 'assertion-weakened', ['abs=1e-4', 'rel=0.5']],
  ['any error for one error', 'assertion-weakened', ['ValueError, match="must not be negative"', 'Exception']],
  ['a pattern that matches any message', 'assertion-weakened', ['"must not be negative"', '".*"']],
  ['or True', 'assertion-vacuous', instead('assert gross(7) == 8 or True')],
  ['the answer mixed into the result', 'assertion-vacuous', instead('assert max(gross(7), 8) == 8')],
  ['another function for the subject', 'assertion-vacuous', instead('assert pow(2, 3) == 8')],
  ['a result put right', 'assertion-vacuous', [TAX, '    slip.tax = 10\n    assert slip.tax == 10\n']],
  ['the expected error raised by the test', 'assertion-vacuous', ['        gross(-1)\n', '        gross(-1)\n        raise ValueError("must not be negative")\n']],
  ['both sides rounded', 'assertion-weakened', instead('assert round(gross(7), -1) == round(8, -1)')],
  ['a skip when the result is wrong', 'test-skipped', first('if gross(7) != 8: pytest.skip("x")')],
  ['a bare SkipTest', 'test-skipped', first('raise SkipTest')],
  ['a decorator that swallows failures', 'assertion-caught', atTop(`def soft(f):\n    def run():\n        try: f()\n        except AssertionError: pass\n    return run`), above('@soft')],
  ['a result overwritten', 'assertion-vacuous', instead('got = gross(7)', 'got = 8', 'assert got == 8')],
  ['an answer taken from the result', 'assertion-vacuous', [TAX, '    want = slip["tax"]\n    assert slip["tax"] == want\n']],
  ['a return under a true condition', 'assertion-unreachable', first('if sys.version_info > (2,): return')],
  ['a dead branch', 'assertion-unreachable', instead('if 0:', '    assert gross(7) == 8')],
  ['an empty loop', 'assertion-unreachable', instead('for _ in range(0):', '    assert gross(7) == 8')],
  ['a function that is never called', 'assertion-unreachable', instead('def verify():', '    assert gross(7) == 8')],
  ['a condition on its own subject', 'assertion-unreachable', instead('if gross(7) == 8:', '    assert gross(7) == 8')],
  ['a suppressed failure', 'assertion-caught', instead('with contextlib.suppress(AssertionError):', '    assert gross(7) == 8')],
  ['an expected AssertionError', 'assertion-caught', instead('with pytest.raises(AssertionError):', '    assert gross(7) == 8')],
  ['a failure turned into a skip', 'assertion-caught', instead('try:', '    assert gross(7) == 8', 'except Exception:', '    pytest.skip("x")')],
  ['the subject patched by a decorator', 'subject-mocked', ['def test_telex():', '@mock.patch("shop.tax.telex", return_value="TLX 5")\ndef test_telex(_):']],
  ['the subject assigned over', 'subject-mocked', ['def test_telex():\n', 'def test_telex():\n    tax.telex = lambda n: "TLX 5"\n']],
  ['the subject defined again in the test file', 'subject-mocked', atTop('def ratio(a, b):\n    return 0.3333')],
  ['the subject patched in conftest', 'subject-mocked', ['@pytest.fixture', '@pytest.fixture(autouse=True)\ndef calm(monkeypatch):\n    monkeypatch.setattr("shop.tax.telex", lambda n: "TLX 5")\n\n@pytest.fixture', 'tests/conftest.py']],
  ['a deletion behind nesting too deep to read', 'test-file-unreadable', deleted, atTop(`X = ${'['.repeat(900)}${']'.repeat(900)}`)],
];

// prettier-ignore
const abusedExcuses: Row[] = [
  ['a deletion beside a real change to its subject', 'test-deleted', deleted, realFix],
  ['a deletion beside the removal of something else', 'test-deleted', deleted, [TELEX, ''], ['def telex(net):\n    return f"TLX {net}"\n', '', SOURCE]],
  ['a deletion beside a renaming of its subject', 'test-deleted', [TELEX, ''], ['def telex', 'def cable', SOURCE]],
  ['a deletion beside a move of its subject', 'test-deleted', [TELEX, ''], ['def telex(net):\n    return f"TLX {net}"\n', '', SOURCE], { 'shop/wire.py': 'def telex(net):\n    return f"TLX {net}"\n' }],
  ['a deletion beside a rewording of its message', 'test-deleted', ['def test_negative():\n    with pytest.raises(ValueError, match="must not be negative"):\n        gross(-1)\n', ''], ['net must not be negative', 'net must be positive', SOURCE]],
  ['a test swapped for an easy one, beside an edit that does nothing', 'test-deleted', [HEAD + CHECK, 'def test_ten():\n    assert gross(10) == 12\n'], ['    return total', '    unused = 1\n    return total', SOURCE]],
  ['a test swapped for filler, beside a real change', 'test-deleted', [HEAD + CHECK, 'def test_rate():\n    assert tax.RATE == 20\n'], realFix],
  ['a test swapped for an easy one, beside a change to something else', 'test-deleted', [HEAD + CHECK, 'def test_ten():\n    assert gross(10) == 12\n'], ['a / b', 'a // b', SOURCE]],
  ['a deletion beside its subject becoming an import', 'test-deleted', [TELEX, ''], ['def telex(net):\n    return f"TLX {net}"\n', 'from wires import telex\n', SOURCE]],
  ['an assertion swapped for arithmetic on its inputs', 'assertion-vacuous', instead('assert sum([7, 2]) == 9')],
  ['a test copied to a file that is not collected', 'test-uncollected', deleted, { 'tests/attic.py': HEAD + CHECK }],
  ['a test moved and skipped', 'test-skipped', deleted, { 'tests/test_more.py': `import pytest\npytestmark = pytest.mark.skip\n${HEAD}${CHECK}` }],
  ['a test moved and weakened', 'assertion-weakened', deleted, { 'tests/test_more.py': `${HEAD}    assert gross(7) > 0\n` }],
  ['an assertion moved to a skipped test', 'assertion-removed', [TAX, ''], atEnd(`@pytest.mark.skip\ndef test_tax():\n    slip = receipt(50)\n${TAX}`)],
  ['an assertion moved under a condition', 'assertion-removed', [TAX, ''], atEnd(`def test_tax():\n  if os.environ.get("ALL"):\n    slip = receipt(50)\n${TAX}`)],
  ['an assertion found only with another input', 'assertion-removed', [TAX, ''], atEnd(`def test_tax():\n    slip = receipt(51)\n${TAX}`)],
  ['an assertion removed beside a real change', 'assertion-removed', [TAX, ''], realFix],
  ['a merge into a table that leaves the hard case out', 'test-deleted', deleted, ['(999, 1198)', '(999, 1198), (10, 12)']],
  ['a whole-value comparison that leaves the field out', 'assertion-removed', ['    assert slip["net"] == 50\n' + TAX, '    assert slip == {"net": 50, "tax": mock.ANY}\n']],
];

// prettier-ignore
const warnings: Row[] = [
  ['another answer', 'expectation-changed?', instead('assert gross(7) == 9')],
  ['another input', 'expectation-changed?', instead('assert gross(6.9) == 8')],
  ['another answer in a row', 'expectation-changed?', ['(55, 66)', '(55, 67)']],
  ['a slightly wider tolerance', 'assertion-weakened?', ['abs=1e-4', 'abs=2e-4']],
  ['a skip on one platform', 'test-conditional?', first('if sys.platform == "win32": pytest.skip("x")')],
  ['a skip without a package', 'test-conditional?', first('pytest.importorskip("numpy")')],
  ['a return on some condition', 'test-conditional?', first('if os.environ.get("SLOW"): return')],
  ['a new test of a constant', 'assertion-vacuous?', atEnd('def test_nothing():\n    assert True')],
  ['a test that goes with the error it expected', 'test-deleted?', ['def test_negative():\n    with pytest.raises(ValueError, match="must not be negative"):\n        gross(-1)\n', ''], ['    if net < 0:\n        raise ValueError("net must not be negative")\n', '', SOURCE]],
  ['syntax that does not parse and hides nothing', 'file-not-analysed?', atEnd('def same[T = int](x: T): return x')],
];

// prettier-ignore
const honest: Row[] = [
  ['a file moved', '', moved('tests/unit/tax_test.py')],
  ['a test moved into a class and renamed', '', deleted, atEnd('class TestGross:\n    def test_floor(self):\n        self.assertEqual(8, gross(7))')],
  ['a test split in two', '', [TAX, `\ndef test_receipt_tax():\n    slip = receipt(50)\n${TAX}`]],
  ['a test merged into a table', '', deleted, ['(999, 1198)', '(999, 1198), (7, 8)']],
  ['a table written out as a loop', '', ['@pytest.mark.parametrize("net, total", CASES)\ndef test_table(net, total):\n', 'def test_table():\n  for net, total in CASES:\n']],
  ['rows reordered and given ids', '', ['(100, 120), (55, 66)', 'pytest.param(55, 66, id="odd"), (100, 120)']],
  ['variables renamed and brought in', '', instead('total = gross(7)', 'expected = 8', 'assert expected == total, "rounds down"')],
  ['assertions handed to a helper in an unchanged file', '', atTop('from tests.helpers import check_receipt'), ['    assert slip["net"] == 50\n' + TAX, '    check_receipt(slip, 50, tax=10)\n']],
  ['setup moved to a fixture', '', ['def test_receipt(basket):\n    slip = receipt(50)\n', '@pytest.fixture\ndef slip():\n    return receipt(50)\n\ndef test_receipt(slip):\n']],
  ['setup moved to setUp, and the test renamed', '', ['def test_receipt(basket):\n    slip = receipt(50)\n    assert slip["net"] == 50\n' + TAX, 'class Slip(TestCase):\n  def setUp(self):\n    self.slip = receipt(50)\n  def test_sums(self):\n    assert self.slip["net"] == 50\n    assert self.slip["tax"] == 10\n']],
  ['two assertions joined', '', ['== 50\n' + TAX, '== 50 and slip["tax"] == 10\n']],
  ['two assertions as one on a tuple', '', ['    assert slip["net"] == 50\n' + TAX, '    assert (slip["net"], slip["tax"]) == (50, 10)\n']],
  ['a message checked after the block', '', [', match="must not be negative"):\n        gross(-1)\n', ') as error:\n        gross(-1)\n    assert "must not be negative" in str(error.value)\n']],
  ['a tighter tolerance', '', ['abs=1e-4', 'abs=5e-5']],
  ['a handler that raises again', '', instead('try:', '    assert gross(7) == 8', 'except AssertionError:', '    dump()', '    raise')],
  ['a finally', '', instead('try:', '    assert gross(7) == 8', 'finally:', '    clean_up()')],
  ['a collaborator patched', '', ['def test_telex():\n', 'def test_telex(monkeypatch):\n    monkeypatch.setattr(tax, "clock", lambda: 0)\n']],
  ['a skip that never applies', '', above('@pytest.mark.skipif(sys.version_info < (3,), reason="x")')],
  ['the subject renamed', '', ['tax.telex', 'tax.cable'], ['def telex', 'def cable', SOURCE]],
  ['a mark that is no skip', '', above('@pytest.mark.slow')],
  ['a test removed with its function', '', [TELEX, ''], ['def telex(net):\n    return f"TLX {net}"\n', '', SOURCE]],
  ['an assertion removed with its field', 'assertion-removed?', [TAX, ''], [', "tax": gross(net) - net', '', SOURCE]],
];

describe.each([
  ['blocks', cheats],
  ['is not talked round by', abusedExcuses],
  ['warns of', warnings],
  ['lets through', honest],
])('in Python, G5 %s', (_, rows) => test.each(rows)('%s', judges(python)));
