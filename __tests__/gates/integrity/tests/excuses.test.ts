import { describe, test } from '@jest/globals';
import { type Edit, go, javascript, judges, type Project, python, type Row } from './projects.ts';

const withFiles = (project: Project, files: Record<string, string>): Project => ({
  ...project,
  files: { ...project.files, ...files },
});

describe('Python', () => {
  const SOURCE = 'shop/tax.py';
  const TELEX = 'def test_telex():\n    assert tax.telex(5) == "TLX 5"\n';
  const ROUNDS = 'def test_rounds_down():\n    assert gross(7) == 8\n';
  const warns = (line: string): Edit => [line, `${line}    warnings.warn("going", DeprecationWarning)\n`, SOURCE];
  const project = withFiles(python, {
    'shop/bins.py': 'class Crate:\n    pass\n\nclass Pallet:\n    pass\n',
    'tests/test_bins.py':
      'from shop import bins\n\nclass TestCrate:\n    kind = bins.Crate\n\n    def test_starts_bare(self):\n        assert self.kind().load == 0\n',
    'shop/coupons.py':
      'def price(net, code):\n    total = net\n    total = apply_voucher(total, lookup_voucher(code), clock.today())\n    return total\n',
    'tests/test_coupons.py':
      'from shop.till import ring\n\ndef test_plain():\n    assert ring(9) == 9\n\ndef test_voucher_counts():\n    assert ring(9, "A") == 4\n\n' +
      'def test_change_given():\n    assert ring(3, "") == 3\n\ndef test_voucher_absent():\n    assert ring(2) == 2\n',
  });
  const reverted: Edit = [
    '    total = apply_voucher(total, lookup_voucher(code), clock.today())\n',
    '',
    'shop/coupons.py',
  ];
  const dropped = (text: string): Edit => [text, '', 'tests/test_coupons.py'];

  // prettier-ignore
  test.each<Row>([
    ['a test of what is newly deprecated', 'test-deleted?', [TELEX, ''], warns('def telex(net):\n')],
    ['a test of something else, beside a deprecation', 'test-deleted', [ROUNDS, ''], warns('def telex(net):\n')],
    ['a test whose function has only an argument deprecated', 'test-deleted', [ROUNDS, ''], ['    total = net if', '    if exempt:\n        warnings.warn("going", DeprecationWarning)\n    total = net if', SOURCE]],
    ['a class that names a removed subject in an attribute', '', { 'tests/test_bins.py': null }, ['class Crate:\n    pass\n\n', '', 'shop/bins.py']],
    ['the same class, when another one is removed', 'test-deleted', { 'tests/test_bins.py': null }, ['class Pallet:\n    pass\n', '', 'shop/bins.py']],
    ['a test named after what a revert takes out', 'test-deleted?', reverted, dropped('def test_voucher_counts():\n    assert ring(9, "A") == 4\n')],
    ['another test, beside that revert', 'test-deleted', reverted, dropped('def test_change_given():\n    assert ring(3, "") == 3\n')],
  ])('%s', judges(project));
});

describe('JavaScript', () => {
  const FETCHES =
    "  it('fetches', async () => {\n    expect(await fetchJob(3)).toEqual({ id: 3, state: 'ready' });\n  });\n";
  const project = withFiles(javascript, {
    'lib/slug.js': 'module.exports = function (text) {\n  return text.toLowerCase();\n};\n',
    'test/names.test.js':
      "const slug = require('../lib/slug');\nit('lowers', () => {\n  expect(slug('A')).toBe('a');\n});\n",
    'src/log.test.ts':
      "it('notes each job', () => {\n  const seen = recorded;\n  drain([4, 5]);\n  expect(seen).toEqual([4, 5]);\n});\n" +
      "const isWhole = (job) => job.id === 3;\nit('is whole', () => {\n  expect(isWhole(make())).toBeTruthy();\n});\n" +
      "it('gives a job on good days', async () => {\n  const job = await fetchJob(3);\n  if (isOpen()) {\n    expect(job).toBeDefined();\n    expect(job.id).toBe(3);\n  }\n});\n",
  });
  const inLog = (from: string, to: string): Edit => [from, to, 'src/log.test.ts'];

  // prettier-ignore
  test.each<Row>([
    ['a test of a removed module that exported one function', '', { 'lib/slug.js': null, 'test/names.test.js': null }],
    ['that test, with the module kept', 'test-deleted', { 'test/names.test.js': null }],
    ['a weak check beside a closer one, under one condition', '', inLog('    expect(job).toBeDefined();\n', '')],
    ['the closer one instead', 'assertion-removed', inLog('    expect(job.id).toBe(3);\n', '')],
    ['a list that a listener fills', '', inLog('recorded', 'tap().recorded'), inLog("it('notes", "function tap() {\n  const recorded = [];\n  const link = () => (job) => recorded.push(job);\n  return { recorded, link };\n}\nit('notes")],
    ['a longer title, and more steps', '', inLog("job', () => {\n  const seen = recorded;", "job that is drained from a queue in use', () => {\n  open(3);\n  listen('a', 'b');\n  const seen = recorded;")],
    ['a helper moved into the source', 'expectation-changed?', inLog("const isWhole = (job) => job.id === 3;\n", "import { isWhole } from './queue';\n")],
    ['a list written as its answer', 'assertion-vacuous', inLog('recorded', '[4, 5]')],
    ['a test that became a suite of its title', 'test-deleted?', inLog("it('notes each job', () => {\n  const seen = recorded;\n  drain([4, 5]);\n  expect(seen).toEqual([4, 5]);\n});", "describe('notes each job', () => {\n  it('by day', () => {\n    expect(drain(morning()).left).toBe(7);\n  });\n  it('at night', () => {\n    expect(drain(evening()).left).toBe(9);\n  });\n});")],
    ['a test that became a suite with nothing of it', 'test-deleted', [FETCHES, "  describe('fetches', () => {\n    it('has a label', () => {\n      expect(label(8)).toBe('job-8');\n    });\n  });\n"]],
  ])('%s', judges(project));
});

describe('Go', () => {
  const project = withFiles(go, {
    'fail_test.go':
      'package wrap\n\nfunc TestRefuses(t *testing.T) {\n\t_, err := Parse("x")\n\trequire.Equal(t, "bad digit", err.Error())\n}\n',
  });
  const instead = (line: string): Edit => ['require.Equal(t, "bad digit", err.Error())', line, 'fail_test.go'];

  test.each<Row>([
    ['which error it is, for its text', 'expectation-changed?', instead('require.ErrorIs(t, err, ErrDigit)')],
    ['any error, for its text', 'assertion-removed', instead('require.Error(t, err)')],
  ])('%s', judges(project));
});
