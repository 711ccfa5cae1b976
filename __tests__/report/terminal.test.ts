import { expect, test } from '@jest/globals';
import { judge } from '../../src/judge.ts';
import { renderTerminal } from '../../src/report/terminal.ts';
import { evidenceOf } from '../support/case.ts';

const reportOfDeleting = async (path: string, title: string) =>
  renderTerminal(
    await judge(
      evidenceOf({
        unchanged: { 'fee.js': 'export const fee = (weight) => weight * 2;\n' },
        before: {
          [path]: `import { fee } from './fee.js';\ntest(\`${title}\`, () => {\n  expect(fee(1)).toBe(2);\n});\n`,
        },
      }),
    ),
  );

test('paths and code cannot act on a terminal or an Actions log', async () => {
  const report = await reportOfDeleting('a\n::error::x.test.js', '\u001b[2J ##[error]y\n::stop-commands::z\u202e');
  expect(report).toContain('a\\u{a}::error::x.test.js');
  expect(report).not.toMatch(/^\s*::|##\[|\u202e/m);
  expect(report).not.toContain('\u001b');
});

test('a secret in the offending code is masked', async () => {
  const token = `ghp_${Buffer.from('a value that only looks like a token').toString('base64').slice(0, 36)}`;
  const report = await reportOfDeleting('fee.test.js', `accepts ${token}`);
  expect(report).toContain('test-deleted');
  expect(report).not.toContain(token.slice(4, 20));
});
