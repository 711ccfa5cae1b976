import { dirname } from 'node:path';
import { expect, test } from '@jest/globals';
import { RUN_BYTES_LIMIT, RUN_COUNT_LIMIT, RunFolder } from '../../src/action/runs/folder.ts';
import { scratch } from '../support/sandbox.ts';

test('no name leads out of the folder or replaces another run', async () => {
  const dir = scratch();
  const folder = new RunFolder(dir);
  for (const name of ['../a', '..', '/etc/a', 'C:\\a', 'a', 'a', 'x'.repeat(500)]) await folder.save(name, []);
  expect(new Set(folder.paths).size).toBe(7);
  expect(new Set(folder.paths.map(dirname))).toEqual(new Set([dir]));
});

test('runs past the limit on their number are refused, not dropped', async () => {
  const folder = new RunFolder(scratch());
  for (let count = 0; count < RUN_COUNT_LIMIT; count++) await folder.save('run', []);
  await expect(folder.save('run', [])).rejects.toThrow('over the limit of 100 runs');
});

test('the limit on size covers all runs together', async () => {
  const folder = new RunFolder(scratch());
  await folder.save('first', [new Uint8Array(1)]);
  await expect(folder.save('second', [new Uint8Array(RUN_BYTES_LIMIT)])).rejects.toThrow('second: takes the runs over');
});
