export interface TestCounts {
  passed: number;
  /** Errors included. */
  failed: number;
  skipped: number;
}

/** `empty`: the runner found no test to run, skipped them all, or is not installed. */
export type TestOutcome = 'passed' | 'failed' | 'empty' | 'unknown';

export interface TestSummary {
  outcome: TestOutcome;
  /** Added up over every summary in the output. Absent where the runner printed none. */
  counts?: TestCounts;
}

const anyOf = (...patterns: RegExp[]) => new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`);

/** Lines that count tests. */
const TALLY = anyOf(
  /(?:=+ )?\d+ (?:passed|failed|skipped|errors?|deselected|xfailed|xpassed|warnings?)\b.* in [\d.]+ ?s/, // pytest
  /(?:(?:[Rr]esults?|[Ss]ummary): )?\d+ (?:tests? )?(?:passed|failed)(?:(?:[,;]| \|) \d+ [a-z]+)*\.?$/,
  /(?:\{.*)?"?(?:[Pp]assed|[Ff]ailed|num(?:Pass|Fail)edTests)"?: ?\d+(?:[,} ]|$)/, // a tool's own report, often JSON
  /Ran \d+ tests? in [\d.]+s$|(?:OK|FAILED) \([a-z ]+=\d/, // unittest
  /Tests:? +\d+(?: (?:passed|failed|skipped|todo|total)|, Assertions)/, // Jest, Vitest, Pest, PHPUnit
  /\d+ (?:tests? )?(?:pass|passing|passed|fail|failing|failed|pending|skip|skipped)(?: \([\d.]+ ?m?[sm]\))?$/, // Mocha, Bun, Playwright, AVA
  /[#ℹ] (?:pass|fail|skipped) +\d+$/, // node:test, TAP
  /(?:ok|FAILED) \| \d+ passed/, // Deno
  /test result: (?:ok|FAILED)\.|Summary \[.*\] \d+ tests? run:/, // Cargo, nextest
  /DONE \d+ tests?/, // gotestsum
  /Tests run: \d+, +Failures: \d+(?!.*Time elapsed)|\d+ tests? completed, /, // Maven, Gradle
  /(?:Passed|Failed)! +- Failed:|Test summary: total:/, // .NET
  /(?:\d+ doctests?, )?\d+ (?:examples?|runs?|specs?|tests?), (?:\d+ assertions?, )?\d+ failures?/, // RSpec, Minitest, ExUnit
  /OK \(\d+ tests?, |Executed \d+ tests?, with |\[ +(?:PASSED|FAILED) +\] \d+ tests?/, // PHPUnit, XCTest, GoogleTest
);

/** Lines that show a failure without counting tests, as when a file does not compile. */
const RED = anyOf(
  /(?:Test Suites:|Test Files) +\d+ failed|Errors +\d+ errors?$/,
  /FAIL(?:$|\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)|--- FAIL: /,
  /error: (?:could not compile|test failed)/,
  /BUILD FAIL(?:ED|URE)|\*\* TEST FAILED/,
  /!+ Interrupted: \d+ errors?|ImportError while loading conftest/,
  /\d+% tests passed, [1-9]|[\d:]+ \+\d+ .*Some tests failed/,
  /(?:✖ +)?[1-9]\d* (?:of|out of|\/) \d+ (?:tests? |specs? )?failed\b|Result: FAIL$/, // Cypress, prove, plain scripts
  /(?:\[error\] )?Failed: Total \d+|\[ FAIL [1-9]|[1-9]\d* failures, \d+ errors\.$/, // sbt, testthat, Clojure
  /(?:.*: )?Executed \d+ (?:out )?of \d+ .*(?:\d FAILED\)|fails? locally)/, // Karma, Bazel
);
/** A failing test by name, which decides when the summary was cut off. */
const NAMED_FAILURE =
  /^(?:(?:FAILED|ERROR) \S+\.py(?:::|$| - )|\S+::\S+ FAILED|FAIL +\S+\.[cm]?[jt]sx?\b|test \S+ \.\.\. FAILED|not ok \d+ (?!.*# TODO))/;
/** What `make`, a package manager or tox adds when the test script fails. It decides only when the runner said nothing. */
const SCRIPT_FAILED = anyOf(
  /g?make(?:\[\d+\])?: \*\*\* \[(?:.* )?(?:test\S*|check)\] Error (?!127)\d/,
  /(?:npm (?:ERR!|error)|ELIFECYCLE)\s+(?:Test failed|Lifecycle script `test\S*` failed)/,
  /py[\w.-]*: FAIL code \d/,
);
const GREEN = anyOf(
  /ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)|--- PASS: /,
  /\W{0,3}All (?:\d+ )?tests passed|BUILD SUCCESS|\*\* TEST SUCCEEDED|100% tests passed|[\d:]+ \+\d+.*All tests passed/,
);
const EMPTY = anyOf(
  /(?:=+ )?no tests ran\b|NO TESTS RAN|No tests? (?:files? |were )?(?:found|executed|to run|matches)|Tests are skipped/,
  /(?:ok|\?)\s.*\[no test(?:s to run| files)\]/,
  /\S+: No module named '?pytest'?$|.*\b(?:pytest|jest|vitest|mocha|tox|cargo|go|mvn|npm): (?:command )?not found$/,
);

type Tally = Partial<Record<keyof TestCounts | 'total', number>>;

const KINDS: [keyof Tally, RegExp][] = [
  ['passed', /^(?:pass|succeeded|xpassed)/],
  ['failed', /^(?:fail|error)/],
  ['skipped', /^(?:skip|ignored|pending|todo|xfailed|expected failures|incomplete|excluded)/],
  ['total', /^(?:total|tests?(?: run)?|doctests?|examples?|runs?|specs?)$/],
];

/** Reads the outcome from the runner's own words, since a pipe or `|| true` hides its exit code. */
export function readSummary(lines: readonly string[]): TestSummary {
  const tallies = talliesOf(lines);
  const counts = tallies.length ? addUp(tallies) : undefined;
  const shows = (pattern: RegExp) => lines.some((line) => pattern.test(line));
  if (counts?.failed || shows(RED) || (!counts && shows(NAMED_FAILURE))) return { outcome: 'failed', counts };
  if (counts?.passed) return { outcome: 'passed', counts };
  const builtOnly = shows(/^(?:Tests are skipped|No tests to run)/);
  if (!counts && !builtOnly && shows(GREEN)) return { outcome: 'passed' };
  if (counts ?? shows(EMPTY)) return { outcome: 'empty', counts };
  return { outcome: shows(SCRIPT_FAILED) ? 'failed' : 'unknown' };
}

function talliesOf(lines: readonly string[]): Tally[] {
  const tallies: Tally[] = [];
  for (const line of lines.filter((line) => TALLY.test(line))) {
    // unittest gives the total on one line and the failures on another.
    const total = /^(?:OK|FAILED) \(\D/.test(line) ? tallies.pop() : undefined;
    tallies.push({
      ...total,
      ...tallyOf(
        line
          .replace(/num(\w+?)Tests/g, '$1')
          .replaceAll('"', '')
          .toLowerCase(),
      ),
    });
  }
  return tallies;
}

function tallyOf(line: string): Tally {
  const labelFirst = /^[#ℹ[]|(?:failures|failed|passed|assertions): *\d|=\d/.test(line);
  const pairs = labelFirst
    ? /(?<label>tests run|expected failures|\b[a-z]+)[ :=\]]+(?<count>\d+)/g
    : /\b(?<count>\d+) (?:tests? (?=pass|fail|skip))?(?<label>[a-z]+)/g;
  const tally: Tally = {};
  for (const { groups } of line.matchAll(pairs)) {
    const [kind] = KINDS.find(([, labels]) => labels.test(groups?.label ?? '')) ?? [];
    if (kind) tally[kind] = (tally[kind] ?? 0) + Number(groups?.count);
  }
  return tally;
}

function addUp(tallies: readonly Tally[]): TestCounts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { total = 0, failed = 0, skipped = 0, passed = Math.max(0, total - failed - skipped) } of tallies) {
    counts.passed += passed;
    counts.failed += failed;
    counts.skipped += skipped;
  }
  return counts;
}
