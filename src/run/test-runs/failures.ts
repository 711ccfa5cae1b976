export interface FailedTest {
  /** The test's own name, without its suites, class, module or parameters. */
  name: string;
  /** The suites, class or module around it, outermost first. For a Go subtest, the tests above it. */
  scope: string[];
  /** As the runner printed it, so perhaps only a file name, or relative to where the runner ran. */
  file?: string;
}

/** How each runner names a failing test: `id` is split by `separator`, and its last part is the test. */
const FORMATS: { pattern: RegExp; separator: string | RegExp }[] = [
  { pattern: /^(?:FAILED|ERROR) (?<file>[^:]+\.py)::(?<id>[^\s[]+)/, separator: '::' }, // pytest
  { pattern: /^(?<file>[^\s:]+\.py)::(?<id>[^\s[]+).* (?:FAILED|ERROR)\b/, separator: '::' }, // pytest -v
  { pattern: /^_{3,} (?<id>(?:\w+\.)*test\w*)(?:\[.*\])? _{3,}$/, separator: '.' }, // pytest's headings
  { pattern: /^(?:FAIL|ERROR): (?<name>\w+) \((?<id>[\w.]+)\)/, separator: '.' }, // unittest
  { pattern: /^FAIL +(?:\S+ +)?(?<file>\S+\.[cm]?[jt]sx?) > (?<id>.+)/, separator: ' > ' }, // Vitest
  { pattern: /^● (?!Console$|Test suite failed|Validation|Deprecation)(?<id>.+)/, separator: ' › ' }, // Jest
  { pattern: /^\d+\) (?:\[[^\]]+\] › )?(?<file>[^\s:]+):\d+:\d+ › (?<id>[^─]+)/, separator: ' › ' }, // Playwright
  { pattern: /^(?:\(fail\)|✖|✕|×|✘) (?!failing tests:|\d+ problems?)(?<id>.+)/, separator: / [>›] / }, // Bun, node:test
  { pattern: /^not ok \d+ (?:- )?(?<id>[^#]+)$/, separator: ' > ' }, // TAP
  { pattern: /^--- FAIL: (?<id>\S+)/, separator: '/' }, // Go
  { pattern: /^(?:test|----) (?<id>[\w:]+) (?:\.\.\. FAILED|stdout ----)/, separator: '::' }, // Cargo
  { pattern: /^FAIL \[[^\]]*\] (?:\(\S+\) )?\S+ (?<id>[\w:]+)$/, separator: '::' }, // nextest
  { pattern: /^(?<id>[\w$]+(?:\.[\w$]+)+)(?::\d+ |[^<]*<<< (?:FAILURE|ERROR)!)/, separator: '.' }, // Maven
  { pattern: /^(?<name>\w+)\((?<id>[\w.$]+)\) .*<<< (?:FAILURE|ERROR)!/, separator: '.' }, // Maven with JUnit 4
  { pattern: /^(?<id>[\w.$]+ > .+) FAILED$/, separator: ' > ' }, // Gradle
  { pattern: /^rspec (?<file>[^\s:]+):\d+ # (?<id>.+)/, separator: '\n' }, // RSpec
  { pattern: /^Failed (?<id>[\w.]+\.\w+)(?:\(.*\))? \[/, separator: '.' }, // .NET
];

/** Jest names a file once, above its failures. */
const FILE_HEADING = /^FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?$/;
/** Go and Rust name it below the test. */
const FILE_BELOW = /^(\S+_test\.go):\d+: |^thread .* panicked at ([^\s:]+\.rs):\d/;
const TRAILING_NOTE = /(?: [([]?[\d.]+ ?m?s[)\]]?|\(\))$/;
const MOCHA_TITLE_LINES = 8;

/** The failing tests that the output names, each once. */
export function readFailures(lines: readonly string[]): FailedTest[] {
  const failures: FailedTest[] = [];
  let heading: string | undefined;
  let inMochaReport = false;
  lines.forEach((line, at) => {
    heading = FILE_HEADING.exec(line)?.[1] ?? heading;
    inMochaReport ||= /^\d+ failing$/.test(line);
    const failure = failureIn(line) ?? (inMochaReport ? mochaFailureAt(lines, at) : undefined);
    if (failure) failures.push({ ...failure, file: failure.file ?? heading });
    const [last, below] = [failures.at(-1), FILE_BELOW.exec(line)];
    if (last && below) last.file ??= below[1] ?? below[2];
  });
  return withoutRepeats(failures);
}

function failureIn(line: string): FailedTest | undefined {
  for (const { pattern, separator } of FORMATS) {
    const { id, name, file } = pattern.exec(line)?.groups ?? {};
    if (!id) continue;
    const scope = id.trim().replace(TRAILING_NOTE, '').split(separator);
    if (name && scope.at(-1) !== name) scope.push(name);
    return { name: scope.pop() ?? '', scope, file };
  }
  return undefined;
}

/** Mocha writes `1) suite`, then one title a line, the last of them ending in a colon. */
function mochaFailureAt(lines: readonly string[], at: number): FailedTest | undefined {
  if (!/^\d+\) /.test(lines[at] ?? '')) return undefined;
  const titles = lines.slice(at, at + MOCHA_TITLE_LINES).map((line) => line.replace(/^\d+\) /, ''));
  const last = titles.findIndex((title) => title.endsWith(':'));
  return last < 0 ? undefined : { name: titles[last]?.slice(0, -1) ?? '', scope: titles.slice(0, last) };
}

/** Runners name a test several times, and not always with its file. */
function withoutRepeats(failures: readonly FailedTest[]): FailedTest[] {
  const placed = new Set(failures.filter(({ file }) => file).map(({ name }) => name));
  const fullest = failures.filter(({ name, file }) => file ?? !placed.has(name));
  return [...new Map(fullest.map((failure) => [`${failure.file}\n${failure.name}`, failure])).values()];
}
