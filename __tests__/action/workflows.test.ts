import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { ACTION_PLACEHOLDER, hardenedWorkflow, quickWorkflow, triggerWorkflow } from '../../src/init/workflows.ts';
import { PROJECT_ROOT } from '../support/sandbox.ts';

const read = (path: string) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const filesIn = (folder: string, ending: string) =>
  readdirSync(join(PROJECT_ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

const options = { action: ACTION_PLACEHOLDER };
const fromInit = [quickWorkflow(options), hardenedWorkflow(options), triggerWorkflow()];
const reportOnly = [quickWorkflow, hardenedWorkflow].map((write) => write({ ...options, reportOnly: true }));

// Rule pages are left out: their examples show what an agent must not write.
const atRoot = readdirSync(PROJECT_ROOT).filter((name) => name.endsWith('.md'));
const pages = [...atRoot, ...filesIn('docs', '.md')].filter((path) => !/^docs.rules/.test(path));
const inDocs = pages.flatMap((page) =>
  Array.from(read(page).matchAll(/^```ya?ml\n([^]*?)^```/gm), ([, text]) => [page, text!] as const).filter(([, text]) =>
    /^jobs:/m.test(text),
  ),
);

const WORKFLOWS = [
  ...filesIn('.github/workflows', '.yml').map((path) => [path, read(path)] as const),
  ...[...fromInit, ...reportOnly].map((text) => ['aegis init', text] as const),
  ...inDocs,
];

const hasActionlint = !spawnSync('actionlint', ['-version']).error;

describe.each(WORKFLOWS)('workflow %#, from %s', (_, text) => {
  (hasActionlint ? test : test.skip)('passes actionlint', () => {
    // As a local action, its inputs and outputs are checked against action.yml.
    const input = text.replaceAll(ACTION_PLACEHOLDER, './');
    const args = ['-stdin-filename', '.github/workflows/aegis.yml', '-'];
    const { status, stdout } = spawnSync('actionlint', args, { input, cwd: PROJECT_ROOT, encoding: 'utf8' });
    expect([stdout, status]).toEqual(['', 0]);
  });

  test('names no copy of Aegis that someone else could own', () => {
    const { jobs } = parse(text) as { jobs: Record<string, { steps?: { uses?: string }[] }> };
    const used = Object.values(jobs).flatMap(({ steps = [] }) => steps.map(({ uses }) => uses ?? ''));
    expect(used.filter((uses) => /aegis/i.test(uses) && uses !== ACTION_PLACEHOLDER)).toEqual([]);
  });
});

test('the docs show the workflows that init writes', () => {
  for (const workflow of fromInit) expect(read('docs/action.md')).toContain(workflow);
});
