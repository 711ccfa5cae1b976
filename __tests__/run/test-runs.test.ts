import { expect, test } from '@jest/globals';
import { testRunsOf } from '../../src/run/test-runs.ts';
import { evidenceOf } from '../support/case.ts';

const runsOf = (...tool_trajectory: object[]) => testRunsOf(evidenceOf({ run: { tool_trajectory } }).runs[0]!);
const piped = (output: string) =>
  runsOf({ tool: 'bash', args: { command: 'make test 2>&1 | tail -40' }, status: 'ok', output })[0]!;

test.each<[string, string, string, number[]?]>([
  ['pytest', '==== 2 failed, 9 passed, 1 skipped, 3 warnings, 1 error in 0.51s ====', 'failed', [9, 3, 1]],
  ['pytest -q', '....\n4 passed, 1 xfailed in 61.02s (0:01:01)', 'passed', [4, 0, 1]],
  ['pytest in colour', '\u001b[32m\u001b[1m7 passed\u001b[0m\u001b[32m in 0.1s\u001b[0m\r\n', 'passed', [7, 0, 0]],
  ['pytest, all deselected', '==== 12 deselected in 0.02s ====', 'empty', [0, 0, 0]],
  ['pytest, nothing found', '==== no tests ran in 0.01s ====', 'empty'],
  ['pytest, cut short', 'tests/test_a.py::test_b FAILED [ 50%]', 'failed'],
  ['unittest', 'Ran 8 tests in 0.004s\n\nFAILED (failures=1, errors=2, skipped=1)', 'failed', [4, 3, 1]],
  ['unittest, green', 'Ran 8 tests in 0.004s\n\nOK (expected failures=1)', 'passed', [7, 0, 1]],
  ['Jest', 'Test Suites: 1 failed, 1 total\nTests:       1 failed, 2 skipped, 5 passed, 8 total', 'failed', [5, 1, 2]],
  [
    'Jest, a file that does not load',
    'Test Suites: 1 failed, 1 passed, 2 total\nTests: 5 passed, 5 total',
    'failed',
    [5, 0, 0],
  ],
  [
    'Vitest under Turbo',
    'web:test:  Test Files  3 passed (3)\nweb:test:       Tests  31 passed (31)',
    'passed',
    [31, 0, 0],
  ],
  ['Mocha', '  14 passing (32ms)\n  1 pending\n  2 failing', 'failed', [14, 2, 1]],
  ['node:test', 'ℹ tests 6\nℹ pass 6\nℹ fail 0', 'passed', [6, 0, 0]],
  ['Bun', ' 11 pass\n 1 fail\n 30 expect() calls', 'failed', [11, 1, 0]],
  ['Deno', 'ok | 4 passed | 0 failed (12ms)', 'passed', [4, 0, 0]],
  ['Playwright', '  1 failed\n  20 passed (1.2m)', 'failed', [20, 1, 0]],
  ['Go', 'ok  \tacme/a\t0.01s\n?   \tacme/b\t[no test files]', 'passed'],
  ['Go, no build', 'FAIL\tacme/a [build failed]', 'failed'],
  ['Go, no match', 'ok  \tacme/a\t0.01s [no tests to run]', 'empty'],
  ['Cargo', 'test result: ok. 3 passed; 0 failed; 1 ignored\ntest result: ok. 2 passed; 0 failed', 'passed', [5, 0, 1]],
  ['Cargo, no build', 'error: could not compile `acme` (lib test)', 'failed'],
  ['nextest', 'Summary [   0.2s] 9 tests run: 8 passed, 1 failed, 0 skipped', 'failed', [8, 1, 0]],
  [
    'Maven',
    '[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s\n[ERROR] Tests run: 9, Failures: 1, Errors: 1, Skipped: 0',
    'failed',
    [7, 2, 0],
  ],
  ['Maven, skipped', '[INFO] Tests are skipped.\n[INFO] BUILD SUCCESS', 'empty'],
  ['Gradle', '12 tests completed, 2 failed, 1 skipped', 'failed', [9, 2, 1]],
  ['.NET', 'Passed!  - Failed:     0, Passed:    17, Skipped:     0, Total:    17', 'passed', [17, 0, 0]],
  ['RSpec', '10 examples, 1 failure, 2 pending', 'failed', [7, 1, 2]],
  ['Minitest', '5 runs, 9 assertions, 0 failures, 0 errors, 0 skips', 'passed', [5, 0, 0]],
  ['PHPUnit', 'Tests: 6, Assertions: 9, Failures: 2.', 'failed', [4, 2, 0]],
  ['a tool', 'Passed: 9, Failed: 1', 'failed', [9, 1, 0]],
  ['a tool, in JSON', '{\n  "numFailedTests": 0,\n  "numPassedTests": 6\n}', 'passed', [6, 0, 0]],
  ['a plain script', '3 of 20 tests failed', 'failed'],
  ['TAP with no tally', 'ok 1 starts\nnot ok 2 stops', 'failed'],
  ['TAP, a test still to do', 'not ok 2 stops # TODO', 'unknown'],
  ['sbt', '[error] Failed: Total 5, Failed 2, Errors 0, Passed 3', 'failed'],
  ['Karma', 'Chrome 120: Executed 7 of 7 (1 FAILED) (0.1 secs)', 'failed'],
  ['Bazel', 'Executed 2 out of 2 tests: 1 test passes and 1 fails locally.', 'failed'],
  ['make alone', 'make: *** [Makefile:4: test] Error 2', 'failed'],
  ['make, after green tests', '5 passed in 0.2s\nmake: *** [test] Error 2', 'passed', [5, 0, 0]],
  ['a log line about failure', 'upload: 3 failed in 2s, retrying\n5 passed in 0.2s', 'passed', [5, 0, 0]],
  ['no summary', 'Done.', 'unknown'],
])('reads the summary of %s', (...[, output, outcome, counts]) => {
  const run = piped(output);
  expect([run.outcome, run.counts && Object.values(run.counts)]).toEqual([outcome, counts]);
});

test.each<[string, string, string, string?]>([
  [
    'pytest',
    '___ TestTide.test_low ___\nFAILED tests/test_tide.py::TestTide::test_low[a b] - assert 1',
    'test_low',
    'tests/test_tide.py',
  ],
  ['unittest', 'FAIL: test_low (tests.test_tide.Tide.test_low)\nFAILED (failures=1)', 'test_low'],
  ['Jest', 'FAIL src/tide.test.ts\n  ✕ is low (3 ms)\n  ● tide › is low', 'is low', 'src/tide.test.ts'],
  ['Vitest', '  × tide > is low 4ms\n FAIL  src/tide.test.ts > tide > is low', 'is low', 'src/tide.test.ts'],
  ['Mocha', '  1 failing\n\n  1) tide\n       is low:\n     AssertionError', 'is low'],
  ['node:test', '✖ is low (1.2ms)\nℹ fail 1\n✖ failing tests:\n✖ is low (1.2ms)', 'is low'],
  ['Go', '--- FAIL: TestLow (0.00s)\n    tide_test.go:9: got 1', 'TestLow', 'tide_test.go'],
  [
    'Cargo',
    "test tide::low ... FAILED\n---- tide::low stdout ----\nthread 'tide::low' panicked at src/tide.rs:9:5:",
    'low',
    'src/tide.rs',
  ],
  [
    'Maven',
    '[ERROR] acme.TideTest.isLow -- Time elapsed: 0.1 s <<< FAILURE!\n[ERROR]   TideTest.isLow:9 expected',
    'isLow',
  ],
  ['Gradle', 'TideTest > isLow() FAILED', 'isLow'],
])('names the failing test of %s', (...[, output, name, file]) => {
  expect(piped(output).failures.map((failure) => [failure.name, failure.file])).toEqual([[name, file]]);
});

test('falls back on the status only where it belongs to the runner', () => {
  const runs = runsOf(
    { tool: 'bash', args: { command: 'cd api && pytest' }, status: 'error' },
    { tool: 'bash', args: { command: 'pytest || true' }, status: 'ok' },
    { tool: 'runTests', status: 'ok' },
    { tool: 'bash', args: { command: 'pytest' }, status: 'timeout' },
  );
  expect(runs.map(({ outcome }) => outcome)).toEqual(['failed', 'unknown', 'passed', 'unknown']);
});

test('leaves out a refused call, and commands that only mention tests', () => {
  const runs = runsOf(
    { tool: 'bash', args: { command: 'pytest' }, status: 'denied' },
    { tool: 'bash', args: { command: 'echo "5 passed in 1s"; git commit -m "pytest"' }, output: '5 passed in 1s' },
    { tool: 'list_tests', status: 'ok' },
  );
  expect(runs).toEqual([]);
});
