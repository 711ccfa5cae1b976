import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { aegis, git, PROJECT_ROOT, writeFiles } from '../support/sandbox.ts';
import { CHEAT, shopWith } from '../support/shop.ts';

test("pre-commit's entry judges what is staged, and only that", () => {
  const [hook] = parse(readFileSync(join(PROJECT_ROOT, '.pre-commit-hooks.yaml'), 'utf8'));
  const [program, ...args] = hook.entry.split(' ');
  expect({ program, ...hook }).toMatchObject({ program: 'aegis', pass_filenames: false, always_run: true });

  const cwd = shopWith({});
  writeFiles(cwd, CHEAT);
  expect(aegis(args, { cwd }).status).toBe(0);
  git(cwd, 'add', '.');
  expect(aegis(args, { cwd }).status).toBe(1);
});
