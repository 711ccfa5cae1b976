import { expect, test } from '@jest/globals';
import { matchesWildcard } from '../src/glob.ts';

test.each([
  ['copilot/*', 'copilot/fix/a', true],
  ['copilot/*', 'my-copilot/a', false],
  ['*[bot]', 'claude[bot]', true],
  ['*[bot]', 'claudeb', false],
  ['a?c', 'abc', true],
  ['a*b*c', 'a-b-b-c', true],
  ['a*b*c', 'a-b-c-d', false],
  ['*', '', true],
])('%s against %s is %s', (pattern, text, expected) => {
  expect(matchesWildcard(pattern, text)).toBe(expected);
});
