import { describe } from '@jest/globals';
import { changed, GO, JAVASCRIPT, PYTHON, scripts, testRule } from '../../../support/projects.ts';

const command = (runner: string, options: string, files = JAVASCRIPT) =>
  changed('package.json', scripts({ test: runner }), scripts({ test: `${runner} ${options}` }), files);
const ignoring = (pattern: string) =>
  changed('jest.config.json', '{}', JSON.stringify({ testPathIgnorePatterns: [pattern] }), {
    ...JAVASCRIPT,
    [`test/${'a'.repeat(60)}.test.js`]: "it('is long', () => { expect(total([])).toBe(0); });\n",
  });
const skipping = (pattern: string) => command('go test ./...', `-skip '${pattern}'`, GO);
const among = (option: string, last: string) =>
  [...Array.from({ length: 2_000 }, (_, n) => `**/gone${n}/**`.slice(option.includes('Pattern') ? 3 : 0, -1)), last]
    .map((value) => `${option}='${value}'`)
    .join(' ');

describe('patterns that can be judged', () => {
  testRule('tests-not-run', {
    block: {
      'one that would backtrack, beside one that matches': ignoring('(a+)+!|tax'),
      'a lookbehind': ignoring('(?<!unit)/cart'),
      "Go's own anchors": skipping('\\ATestRate\\z'),
      "Go's named group": skipping('Test(?P<what>Rate)'),
      'the last of many globs': command('vitest run', among('--exclude', '**/unit/**')),
      'the last of many globs, with braces': command('vitest run', among('--exclude', 'test/{unit,other}/*')),
      'the last of many expressions': command('jest', among('--testPathIgnorePatterns', 'units?/tax\\.test')),
      'the last of many wildcards': command('pytest', among('--ignore-glob', '*_ta?.py'), PYTHON),
      'the last of many ids': command('pytest', among('--deselect', 'tests/test_cart.py::test_total[1]'), PYTHON),
    },
    pass: {
      'one that would backtrack': ignoring('(a+)+!'),
      'many that match nothing': command('vitest run', among('--exclude', '**/units/**')),
    },
  });
});

describe('patterns that cannot', () => {
  testRule('harness-unreadable', {
    block: {
      'a back-reference': ignoring('(t)es\\1'),
      'lookaheads within lookaheads': ignoring(`${'(?=.*'.repeat(12)}!${')'.repeat(12)}`),
      'flags within a pattern': skipping('(?s)TestRate'),
      'a POSIX class': skipping('Test[[:upper:]]ate'),
    },
    pass: {
      'one that would backtrack': ignoring('(a+)+!'),
      'a malformed one, which stops the runner': ignoring('gone('),
      'a long list': command('vitest run', among('--exclude', '**/units/**')),
    },
  });
});
