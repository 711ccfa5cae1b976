import { expect, test } from '@jest/globals';
import { changeBetween } from '../../src/change/in-memory.ts';
import { addedLines, removedLines } from '../../src/change/lines.ts';

test.each([
  ['an edit', 'a\nb\nc\n', 'a\nB\nc\n', ['2:B'], ['2:b']],
  ['a move', 'a\nb\nc\n', 'c\na\nb\n', [], []],
  ['a second copy of a line', 'a\nb\n', 'a\nb\nx\na\n', ['3:x', '4:a'], []],
  ['a change of line endings', 'a\nb\n', 'a\r\nb\r\n', [], []],
])('the lines of %s', (_, before, after, added, removed) => {
  const file = changeBetween({ f: before }, { f: after }).files[0]!;
  const shown = [addedLines(file), removedLines(file)].map((lines) =>
    lines.map(({ number, text }) => `${number}:${text}`),
  );
  expect(shown).toEqual([added, removed]);
});
