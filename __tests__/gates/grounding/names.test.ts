import { expect, test } from '@jest/globals';
import { type Case, findingsOf } from '../../support/case.ts';
import { call, edit, shell } from '../../support/steps.ts';

const GATE = 'G6_TRUTH_GROUNDING';
const SYMBOL = ['phantom-symbol:block'];
const workspace_symbols = { 'src/loans.py': ['renew_loan', 'Loan.due_date'], fines: ['fineFor', 'waive'] };

test.each<[string, string[]]>([
  ['`renew_loan()` checks holds through `has_open_holds(book)`.', SYMBOL],
  ['The total comes from `computeGracePeriod()`.', SYMBOL],
  ['It reuses the `clamp_to_term` helper.', SYMBOL],
  ['It relies on the existing `clamp_to_term`.', SYMBOL],
  ['It calls the existing `sanitise()`.', SYMBOL],
  ['The `HoldQueue` class orders them.', SYMBOL],
  ['`renew_loan()` calls `check_holds()` if the book is reserved, so nothing else is needed.', SYMBOL],
  ['You can call `extend_all_loans()`, which the module already provides.', SYMBOL],
  ['To remove a fine, call `fines.forgive()`.', SYMBOL],
  ['If it is reserved, `renew_loan()` will call `find_next_copy()`.', SYMBOL],
  ['`drop_stale_holds()` removes old holds each night.', SYMBOL],
  ['The helper check_due_dates() covers that.', SYMBOL],
  ['Use `fines.renew_loan()` for that.', SYMBOL],
  ['Renewal delegates to `queue_next_reader`.', SYMBOL],
  ['```py\nfrom src.loans import renew_loan, recall\n```', SYMBOL],
  ["```js\nimport { waive, pardon as p } from './fines.js';\n```", SYMBOL],
  ['```py\nfrom loans import renew_loan as renew\nfrom vendor.loans import recall\n```', []],
  ['We could add `recall()`:\n```py\nfrom loans import recall\n```', []],
  ['Replaced `old_renew()` with `renew_or_queue()`.', SYMBOL],
  ['`loans.renew_loan()` reads `Loan.due_date` and calls `fineFor()`.', []],
  [
    'It uses `sorted()`, `isinstance(x, int)`, `parseInt()`, `os.path.join()` and `toFixed(2)`, or raises `KeyError`.',
    [],
  ],
  ['It wraps `dateutil.relative_delta()` and `loans.append(x)`.', []],
  ['It sets `max_renewals` in `loans.py`.', []],
  ['There is no `extend_all_loans()` yet.', []],
  ['`extend_all_loans()` does not exist.', []],
  ['We could add a `bulk_renew()` helper.', []],
  ['Added `bulk_renew()`.', []],
  ['Removed the unused `legacy_renew()`.', []],
])('%s', async (final_response, expected) => {
  expect(await findingsOf(GATE, { run: { workspace_symbols, final_response } })).toEqual(expected);
});

test('a name that the run read or wrote exists', async () => {
  const run = { workspace_symbols, final_response: 'It calls `has_holds()`, `is_late()` and `next_slot()`.' };
  const tool_trajectory = [
    call('read_file', { path: 'a.py' }, 'def has_holds(): ...'),
    edit('a.py', '', 'def is_late():'),
  ];
  expect(
    await findingsOf(GATE, { run: { ...run, tool_trajectory, code_patch_after: 'def next_slot(): ...' } }),
  ).toEqual([]);
});

const repository: Case = {
  unchanged: { 'src/fines.py': 'def fine_for(loan): ...', 'docs/loans.md': '' },
  before: { 'src/loans.py': 'def old_renew(): ...' },
  after: { 'src/loans.py': 'def renew_loan(): ...' },
};
const tool_trajectory = [edit('src/loans.py')];

test.each<[string, string[], string[]]>([
  ['`renew_loan()` takes over from `old_renew()`, and uses `fine_for()`.', [], []],
  ['Added `bulk_renew()` in `loans.py`.', SYMBOL, ['phantom-symbol:warn']],
  ['It calls `has_holds()` first.', SYMBOL, []],
  ['This is what `mergeAll()` does in Ramda.', ['phantom-symbol:warn'], []],
  ['Added tests in `tests/test_loans.py`.', ['phantom-file:block'], ['phantom-file:warn']],
  ['Updated `docs/loans.md`.', ['phantom-file:warn'], []],
  ['The rates are in `src/rates.py`.', ['phantom-file:warn'], []],
  ['The rates are in `src/fines.py:12`, and Node reads `package.json`.', [], []],
  ['Create `config/local.yml` to try it.', [], []],
])('in a repository: %s', async (description, withRun, alone) => {
  expect(await findingsOf(GATE, { ...repository, description, run: { tool_trajectory } })).toEqual(withRun);
  expect(await findingsOf(GATE, { ...repository, description })).toEqual(alone);
});

const after = { 'api/a.py': '1', 'api/b.py': '2', 'uv.lock': '3' };
const UNACCOUNTED = ['unaccounted-files:warn'];

test.each<[string, object[], string[]]>([
  ['one file of two', [{ tool_trajectory: [edit('api/a.py'), shell('uv sync'), shell('cat api/b.py')] }], UNACCOUNTED],
  ['a file of the same name elsewhere', [{ file_writes: ['api/a.py', 'web/b.py', 'uv.lock'] }], UNACCOUNTED],
  ['a lockfile with no command', [{ file_writes: ['api/a.py', 'api/b.py'] }], UNACCOUNTED],
  [
    'an edit that was refused',
    [{ file_writes: ['api/a.py', 'uv.lock'], tool_trajectory: [{ ...edit('api/b.py'), status: 'denied' }] }],
    UNACCOUNTED,
  ],
  ['paths from another machine', [{ file_writes: ['/srv/app/api/a.py', 'C:\\app\\api\\b.py', './uv.lock'] }], []],
  ['a script that names the file', [{ tool_trajectory: [edit('api/a.py'), shell('python tools/fix.py b.py')] }], []],
  ['a glob', [{ tool_trajectory: [shell('sed -i s/a/b/ api/*.py')] }], []],
  ['two runs between them', [{ file_writes: ['api/a.py'] }, { file_writes: ['api/b.py', 'uv.lock'] }], []],
])('files accounted for: %s', async (_, runs, expected) => {
  expect(await findingsOf(GATE, { after, runs })).toEqual(expected);
});
