// Made-up repositories of any size, in the five languages.
import { execFileSync } from 'node:child_process';
import { scratch } from './measure.mjs';

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const LANGUAGES = {
  python: {
    paths: (name) => [`pkg/${name}.py`, `tests/test_${name}.py`],
    source: (name, step) => `def ${name}(value):\n    return value + ${step}\n`,
    test: (name, n) => `def test_${name}_${n}():\n    result = ${name}(${n})\n    assert result == ${n + 1}\n`,
    suite: (name, tests) => `from pkg.${name} import ${name}\n\n${tests}`,
  },
  typescript: {
    paths: (name) => [`src/${name}.ts`, `test/${name}.test.ts`],
    source: (name, step) => `export function ${name}(value: number): number {\n  return value + ${step};\n}\n`,
    test: (name, n) =>
      `test('${name} of ${n}', () => {\n  const result = ${name}(${n});\n  expect(result).toBe(${n + 1});\n});\n`,
    suite: (name, tests) => `import { ${name} } from '../src/${name}';\n\n${tests}`,
  },
  go: {
    paths: (name) => [`${name}/${name}.go`, `${name}/${name}_test.go`],
    source: (name, step) => `package p\n\nfunc ${name}(value int) int {\n\treturn value + ${step}\n}\n`,
    test: (name, n) =>
      `func Test_${name}_${n}(t *testing.T) {\n\tif got := ${name}(${n}); got != ${n + 1} {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n`,
    suite: (_, tests) => `package p\n\nimport "testing"\n\n${tests}`,
  },
  rust: {
    paths: (name) => [`src/${name}.rs`, `tests/${name}.rs`],
    source: (name, step) => `pub fn ${name}(value: i32) -> i32 {\n    value + ${step}\n}\n`,
    test: (name, n) => `#[test]\nfn ${name}_${n}() {\n    assert_eq!(${name}(${n}), ${n + 1});\n}\n`,
    suite: (name, tests) => `use app::${name}::${name};\n\n${tests}`,
  },
  java: {
    paths: (name) => [`src/main/java/C${name}.java`, `src/test/java/C${name}Test.java`],
    source: (name, step) =>
      `class C${name} {\n  static int ${name}(int value) {\n    return value + ${step};\n  }\n}\n`,
    test: (name, n) => `  @Test\n  void ${name}_${n}() {\n    assertEquals(${n + 1}, C${name}.${name}(${n}));\n  }\n`,
    suite: (name, tests) => `import org.junit.jupiter.api.Test;\n\nclass C${name}Test {\n${tests}}\n`,
  },
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES);

/** A source file and its test file, which holds a test for each of `inputs`. */
function unit(languageName, name, inputs, step = '1') {
  const { paths, source, test, suite } = LANGUAGES[languageName];
  const [sourcePath, testPath] = paths(name);
  return {
    [sourcePath]: source(name, step),
    [testPath]: suite(name, inputs.map((input) => test(name, input)).join('\n')),
  };
}

const upTo = (count) => times(count, Number);
const merged = (parts) => Object.fromEntries(parts.flatMap(Object.entries));

/** `count` files across `languages`: each source file is edited, and each test file gains a test. */
export function manyFiles(count, languages = LANGUAGE_NAMES) {
  const side = (tests, step) =>
    merged(times(count / 2, (n) => unit(languages[n % languages.length], `unit${n}`, upTo(tests), step)));
  return [side(8, '1'), side(9, '(2 - 1)')];
}

/** `count` tests leave one file for two others, in another order. */
export function movedTests(count, language) {
  const [, testPath] = LANGUAGES[language].paths('shift');
  const { [testPath]: _, ...source } = unit(language, 'shift', []);
  const half = (parity) => {
    const inputs = upTo(count).filter((input) => input % 2 === parity);
    return { [LANGUAGES[language].paths(`part${parity}`)[1]]: unit(language, 'shift', inputs.reverse())[testPath] };
  };
  return [unit(language, 'shift', upTo(count)), merged([source, half(0), half(1)])];
}

/** A file of `count` tests loses every other one. */
export const thinnedTests = (count, language) => [
  unit(language, 'shift', upTo(count)),
  unit(
    language,
    'shift',
    upTo(count).filter((input) => input % 2),
  ),
];

/** Each of a Makefile's `count` test targets gains a flag. */
export const editedTargets = (count) =>
  ['', ' -q'].map((flag) => ({
    ...unit('python', 'shift', upTo(8)),
    Makefile: times(count, (n) => `test-${n}:\n\tpytest${flag} --junitxml=report-${n}.xml\n`).join('\n'),
  }));

/** `count` commits after the first, each of which edits one unit and adds a test to it. */
export function history(count) {
  let files = manyFiles(10)[0];
  const next = (n) =>
    (files = { ...files, ...unit(LANGUAGE_NAMES[n % 5], `unit${n % 5}`, upTo(9 + n), `(${n + 1} - ${n})`) });
  return [files, ...times(count, next)];
}

/** A checked-out repository with one commit on `main` for each set of files. */
export function repositoryOf(versions) {
  const dir = scratch();
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = versions.flatMap((files) => [
    `commit refs/heads/main\ncommitter Example <dev@example.com> 1700000000 +0000\n${data('Change')}deleteall\n`,
    ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ]);
  execFileSync('git', ['init', '-qb', 'main', dir]);
  execFileSync('git', ['-C', dir, 'fast-import', '--quiet'], { input: commits.join('') });
  execFileSync('git', ['-C', dir, 'reset', '-q', '--hard']);
  return dir;
}

export const lastCommitOf = (dir) => ['--repo', dir, '--base', 'main~1', '--head', 'main'];
