import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { readJson, readText, writeWhole } from '../src/files.ts';
import { saved, scratch, writeFiles } from './support/sandbox.ts';

const onPosix = process.platform === 'win32' ? test.skip : test;

test('JSON is read with a BOM and CRLF', async () => {
  expect(await readJson(saved('a.json', '\ufeff{\r\n"名": 1\r\n}\r\n'))).toEqual({ 名: 1 });
});

test.each([
  ['UTF-16', Buffer.from('\ufeff{}', 'utf16le'), 'is not UTF-8 text. Save it as UTF-8.'],
  ['nothing', '', 'is empty'],
  ['a trailing comma', '{\n"a": 1,\n}', 'is not valid JSON at line 3'],
])('a file that holds %s is refused with the cause', async (_, content, cause) => {
  const dir = scratch();
  writeFiles(dir, { 'a.json': content });
  await expect(readJson(join(dir, 'a.json'))).rejects.toThrow(`a.json: ${cause}`);
});

test('a file past its limit is refused', async () => {
  await expect(readText(saved('a.txt', 'x'.repeat(2 ** 20 + 1)), 2 ** 20)).rejects.toThrow('over the limit of 1 MiB');
});

onPosix('a file that is written again keeps its permissions and its link, and no draft is left', async () => {
  const file = saved('private.json', 'old');
  const link = join(scratch(), 'link.json');
  chmodSync(file, 0o600);
  symlinkSync(file, link);
  await writeWhole(link, 'new');
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([
    'new',
    0o600,
    true,
  ]);
  expect(readdirSync(join(file, '..'))).toEqual(['private.json']);
});
