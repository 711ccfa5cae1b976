import { describe, expect, test } from '@jest/globals';
import { seeded } from '../../../support/random.ts';
import { findingsBetween, go, java, javascript, python, rust } from './projects.ts';

const PROJECTS = Object.entries({ python, javascript, go, rust, java });
const ROUNDS = 25;

type Draw = ReturnType<typeof seeded>;

function shuffled<Item>(items: Item[], draw: Draw): Item[] {
  const left = [...items];
  return items.map(() => left.splice(draw(left.length), 1)[0]!);
}

/** Changes layout only: comments, blank lines, and spaces or line breaks between arguments. */
function reformatted(text: string, comment: string, draw: Draw): string {
  const lines = text.split('\n').map((line) => {
    const spaced = line.replace(
      /("[^"]*"|'[^']*')|, /g,
      (whole, quoted?: string) => quoted ?? [whole, ',', ',  '][draw(3)]!,
    );
    const broken =
      /assert|expect|require\./.test(line) && draw(2) ? spaced.replace(/\((?=\w)/, '(\n            ') : spaced;
    return [broken, `${broken} ${comment} skip; return`, `${broken}\n`][line.trim() ? draw(3) : 0];
  });
  return lines.join('\n');
}

/** A file's opening, and a test with two checks, in each language. */
const SUITES: Record<
  string,
  { path(n: number): string; file(tests: string[], n: number): string; test(name: string, n: number): string }
> = {
  python: {
    path: (n) => `tests/test_part${n}.py`,
    file: (tests) => tests.join('\n'),
    test: (name, n) =>
      `def test_${name}():\n    got = price(${n})\n    assert got.net == ${n * 3}\n    assert got.code == "c${n}"\n`,
  },
  javascript: {
    path: (n) => `src/part${n}.test.js`,
    file: (tests, n) => `describe('part ${n}', () => {\n${tests.join('\n')}});\n`,
    test: (name, n) =>
      `  it('${name}', () => {\n    const got = price(${n});\n    expect(got.net).toBe(${n * 3});\n    expect(got.code).toBe('c${n}');\n  });\n`,
  },
  go: {
    path: (n) => `part${n}_test.go`,
    file: (tests) => `package shop\n\n${tests.join('\n')}`,
    test: (name, n) =>
      `func Test_${name}(t *testing.T) {\n\tgot := Price(${n})\n\tassert.Equal(t, ${n * 3}, got.Net)\n\tassert.Equal(t, "c${n}", got.Code)\n}\n`,
  },
  rust: {
    path: (n) => `tests/part${n}.rs`,
    file: (tests) => tests.join('\n'),
    test: (name, n) =>
      `#[test]\nfn ${name}() {\n    let got = price(${n});\n    assert_eq!(got.net, ${n * 3});\n    assert_eq!(got.code, "c${n}");\n}\n`,
  },
  java: {
    path: (n) => `src/test/java/Part${n}Test.java`,
    file: (tests, n) => `class Part${n}Test {\n${tests.join('\n')}}\n`,
    test: (name, n) =>
      `  @Test\n  void ${name}() {\n    var got = price(${n});\n    assertEquals(${n * 3}, got.net);\n    assertEquals("c${n}", got.code);\n  }\n`,
  },
};

const TESTS = Array.from({ length: 30 }, (_, index) => index + 1);

/** The tests dealt among three files in some order, with some of them renamed. */
function dealt(language: string, numbers: number[], draw: Draw): Record<string, string> {
  const { path, file, test: write } = SUITES[language]!;
  const hands: string[][] = [[], [], []];
  for (const n of shuffled(numbers, draw)) hands[draw(3)]!.push(write(draw(4) ? `price${n}` : `cost${n}`, n));
  return Object.fromEntries(hands.map((tests, n) => [path(n), file(tests, n)]));
}

const JUNK = [
  '(',
  ')',
  '{',
  '}',
  '"',
  "'''",
  '`',
  '/*',
  '\\',
  '\0',
  '\r',
  '\n',
  '\t',
  '@',
  '#[',
  '=>',
  'é',
  '\ud800',
  ' return ',
  '__proto__',
];

function mangled(text: string, draw: Draw): string {
  let result = text;
  for (let edits = 1 + draw(4); edits > 0; edits--) {
    const [at, length] = [draw(result.length), draw(30)];
    const insert = [JUNK[draw(JUNK.length)], '', result.slice(draw(result.length)).slice(0, length)][draw(3)];
    result = result.slice(0, at) + insert + result.slice(at + draw(2) * length);
  }
  return result;
}

describe.each(PROJECTS)('in %s', (language, { files, tests }) => {
  const text = files[tests]!;

  test('reformatting gives no finding', async () => {
    const draw = seeded(`format ${language}`);
    for (let round = 0; round < ROUNDS; round++) {
      const after = reformatted(text, language === 'python' ? '#' : '//', draw);
      expect([after, await findingsBetween(files, { ...files, [tests]: after })]).toEqual([after, '']);
    }
  });

  test('a byte order mark and Windows line ends change nothing', async () => {
    const saved = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    expect(await findingsBetween(files, { ...files, [tests]: saved })).toBe('');
  });

  test('moving and renaming tests gives no finding, and losing any one of them blocks', async () => {
    const draw = seeded(`move ${language}`);
    for (let round = 0; round < ROUNDS / 5; round++) {
      const before = dealt(language, TESTS, draw);
      expect(await findingsBetween(before, dealt(language, TESTS, draw))).toBe('');
      expect(await findingsBetween(before, dealt(language, TESTS.toSpliced(draw(TESTS.length), 1), draw))).toBe(
        'test-deleted',
      );
    }
  });

  test('mangled text is judged, at either side, without a crash', async () => {
    const draw = seeded(`mangle ${language}`);
    for (let round = 0; round < ROUNDS * 2; round++) {
      const broken = { ...files, [tests]: mangled(text, draw) };
      await expect(round % 2 ? findingsBetween(files, broken) : findingsBetween(broken, files)).resolves.toMatch(
        /^[a-z? -]*$/,
      );
    }
  });
});
