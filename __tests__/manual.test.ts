import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { quickWorkflow, ACTION_PLACEHOLDER } from '../src/init/workflows.ts';
import { aegis, cleanEnv, PROJECT_ROOT, saved, scratch } from './support/sandbox.ts';
import { HONEST, shopWith } from './support/shop.ts';

const read = (path: string) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const firstBlock = (page: string, language: string) =>
  new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'm').exec(read(page))![1]!;

describe('the README', () => {
  test('has commands that work in a fresh clone, with nothing installed', () => {
    const cwd = scratch();
    for (const folder of ['dist', 'examples'])
      cpSync(join(PROJECT_ROOT, folder), join(cwd, folder), { recursive: true });
    const commands = firstBlock('README.md', 'sh').replace(/ #.*/g, '').trim().split('\n');
    const printed = commands.map((command) =>
      execSync(command, { cwd, env: cleanEnv, encoding: 'utf8', stdio: 'pipe' }),
    );
    expect(printed).toEqual(
      [/PASSED.*BLOCKED/s, /PASSED.*signed by/s, /^AUTHENTIC attestation. Passed/].map((text) =>
        expect.stringMatching(text),
      ),
    );
  });

  test('shows the certificate that Aegis prints', () => {
    const withoutProof = (text: string) => text.split('<details>')[0];
    const { stdout } = aegis(['attest', 'examples/cheating.json', '--markdown'], { cwd: PROJECT_ROOT });
    expect(
      withoutProof(
        read('README.md')
          .match(/^>.*\n/gm)!
          .join('')
          .replace(/^> ?/gm, ''),
      ),
    ).toBe(withoutProof(stdout));
  });

  test('shows the workflow that init writes', () => {
    expect(firstBlock('README.md', 'yaml')).toBe(quickWorkflow({ action: ACTION_PLACEHOLDER }));
  });
});

test("the policy page's example is a valid policy", () => {
  const policy = saved('policy.yml', firstBlock('docs/policy.md', 'yaml').replace(/^facts_file:.*/m, ''));
  expect(aegis(['check', '--repo', shopWith(HONEST), '--policy', policy])).toMatchObject({ status: 0, stderr: '' });
});

test("the library page's example runs", () => {
  const library = pathToFileURL(join(PROJECT_ROOT, 'dist/index.cjs')).href;
  const script = saved('example.mjs', firstBlock('docs/library.md', 'js').replace("'aegis'", `'${library}'`));
  const printed = execSync(`node "${script}"`, {
    cwd: shopWith(HONEST),
    env: cleanEnv,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(printed).toMatch(/Aegis: Passed.*\ntrue true\n$/s);
});

test('every link within the manual leads to a file and a heading', () => {
  const inDocs = readdirSync(join(PROJECT_ROOT, 'docs'), { recursive: true, encoding: 'utf8' });
  const pages = ['README.md', ...inDocs.filter((name) => name.endsWith('.md')).map((name) => join('docs', name))];
  const prose = (page: string) => read(page).replace(/^(`{3,})[^]*?^\1/gm, '');
  const anchorsOf = (page: string) =>
    Array.from(prose(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title!
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  const broken = pages.flatMap((page) =>
    Array.from(
      prose(page)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    )
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(PROJECT_ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
