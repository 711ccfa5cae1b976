import { expect, test } from '@jest/globals';
import { compilePattern, Unmatchable } from '../src/pattern.ts';
import { seeded } from './support/random.ts';

const ATOMS = ['a', 'b', 'B', '.', '/', '[ab]', '[^a]', '\\w', '\\.', '\\\\', '\\^', '\\]', '😀'];
const REPEATS = ['', '', '', '*', '+', '?', '*?', '{2}', '{0,2}', '{1,}'];
const LETTERS = ['a', 'a', 'b', 'B', '.', '/', '\\', '^', ']', '\n', '😀'];

test.each(['', 'i', 'u'])('agrees with JavaScript on made-up patterns, with flags "%s"', (flags) => {
  const draw = seeded(flags);
  const pick = (choices: string[]) => choices[draw(choices.length)]!;
  const some = (most: number, make: () => string) => Array.from({ length: draw(most + 1) }, make).join('');
  const part = (depth: number): string => {
    const inner = () => some(3, () => part(depth - 1));
    const kind = draw(depth ? 8 : 5);
    if (kind < 4) return pick(ATOMS) + pick(REPEATS);
    if (kind < 5) return pick(['^', '$', '\\b']);
    return kind < 7 ? `(${inner()}|${inner()})${pick(REPEATS)}` : `(?${pick(['=', '!', '<=', '<!'])}${inner()})`;
  };
  for (let round = 0; round < 500; round++) {
    // Anchored where there are surrogate pairs, between whose halves V8 tries assertions too.
    const source = (flags === 'u' ? '^.*' : '') + some(4, () => part(2));
    const texts = Array.from({ length: 8 }, () => some(6, () => pick(LETTERS)));
    const pattern = compilePattern(source, flags);
    expect([source, texts.filter((text) => pattern(text, () => undefined))]).toEqual([
      source,
      texts.filter((text) => new RegExp(source, flags).test(text)),
    ]);
  }
});

test.each(['^(a+)+$', '(a|aa)*b', '^(?!(a*)*b).*c', 'a*a*a*a*b'])(
  '%s takes steps in proportion to the text',
  (source) => {
    let steps = 0;
    expect(compilePattern(source)(`${'a'.repeat(1_000)}!`, (more) => void (steps += more))).toBe(false);
    expect(steps).toBeLessThan(40_000);
  },
);

test.each([
  ['a back-reference', '(a)\\1'],
  ['repeats of repeats', '((a{99}){99}){99}'],
  ['many repeats of nothing', '(){999999999}'],
  ['deep nesting', `${'('.repeat(9_000)}${')'.repeat(9_000)}`],
])('refuses %s', (_, source) => {
  expect(() => compilePattern(source)).toThrow(Unmatchable);
});
