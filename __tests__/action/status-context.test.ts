import { expect, test } from '@jest/globals';
import { statusContext } from '../../src/action/status-context.ts';

test('an ordinary branch gives its own name', () => {
  expect(['main', 'release/1.2'].map(statusContext)).toEqual(['aegis/main', 'aegis/release/1.2']);
});

test('branches that GitHub would confuse get different names, short and in ASCII', () => {
  const long = 'x'.repeat(300);
  const names = ['main', 'Main', 'MAIN', 'maín', 'maìn', 'ma😀n', `${long}1`, `${long}2`].map(statusContext);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
  for (const name of names) expect(name).toMatch(/^[ -~]{1,255}$/);
});
