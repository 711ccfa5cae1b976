import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { check } from '../../src/index.ts';
import { loadGivenPolicy, parseFacts } from '../../src/policy/load.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { commit, git, newRepository, scratch, writeFiles } from '../support/sandbox.ts';

describe('a policy file', () => {
  test.each([
    ['preest: strict', 'preest is not a known key'],
    ['preset: lax', 'preset must be one of default, strict'],
    ['limits:\n  tokens: 5M', 'limits.tokens must be of type integer'],
    ['rules:\n  test-deleted: ignore', 'rules.test-deleted must be one of block, warn, off'],
    ['rules:\n  test-deleet: off', 'there is no rule "test-deleet"'],
    ['overrides:\n  - paths: [a]\n    rules: {nope: off}', 'overrides[0].rules: there is no rule "nope"'],
    ['exceptions:\n  - rule: test-deleted', 'exceptions[0].reason is missing'],
    ['exceptions:\n  - reason: why', 'exceptions[0] needs either a finding, or a rule'],
    ['waivers: {approvers: [a], required: 2}', 'waivers.required is more than'],
    ['preset: strict\npreset: default', 'is not valid YAML at line 2'],
    ['limits:\n\ttokens: 5', 'is not valid YAML at line 2'],
    ['protected_paths: [*.lock]', 'is not valid YAML: A value that starts with * needs quotes. Correct it.'],
    ['preset: strict\n---\npreset: default', 'Source contains multiple documents. Correct it.'],
    ['protected_paths: [db\\migrations]', 'protected_paths[0] has a backslash'],
    ["overrides: [{paths: [tests, '!tests/core'], rules: {}}]", 'overrides[0].paths[1] starts with "!"'],
    ['- strict', 'the top level must be of type object'],
  ])('%j is refused', async (text, cause) => {
    await expect(parsePolicy(text, '.aegis.yml')).rejects.toThrow(cause);
  });

  test.each(['', '# nothing yet\n', 'rules:\n  # test-deleted: warn\n'])('%j is the default policy', async (text) => {
    expect(await parsePolicy(text, '.aegis.yml')).toEqual({});
  });

  test('is read with a BOM and CRLF, with its facts file beside it', async () => {
    const dir = scratch();
    writeFiles(dir, {
      'my policy.yml': '\ufeffpreset: strict\r\nlimits:\r\n  tokens: 9\r\nfacts_file: facts.yml\r\n',
      'facts.yml': '- id: db\n  value: Postgres 16\n  valid_until: 2026-03-01\n',
    });
    expect(await loadGivenPolicy(join(dir, 'my policy.yml'))).toMatchObject({
      policy: { preset: 'strict', limits: { tokens: 9, tool_calls: 25 } },
      facts: [{ fact_id: 'db', value: 'Postgres 16', valid_until: '2026-03-01T00:00:00.000Z' }],
    });
  });
});

test.each([
  ['a date that is not ISO 8601', '- {id: db, valid_until: 01/03/2026}', 'valid_until is not an ISO 8601 time'],
  ['too many aliases', `- &a {id: db}\n${'- *a\n'.repeat(1_001)}`, 'is over the limit of 1,000 aliases'],
  ['too much text', '#'.repeat(4 * 1024 * 1024 + 1), 'is over the limit of 4 MiB'],
])('a facts file with %s is refused', async (_, text, cause) => {
  await expect(parseFacts(text, 'facts.yml')).rejects.toThrow(cause);
});

test("a repository's policy comes from the tip of the base, not from the merge base or the head", async () => {
  const repo = newRepository();
  commit(repo, { '.aegis.yml': 'limits: {tokens: 1}' });
  git(repo, 'branch', 'topic');
  const tip = commit(repo, { '.aegis.yml': 'limits: {tokens: 2}' });
  git(repo, 'checkout', '-q', 'topic');
  commit(repo, { '.aegis.yml': 'limits: {tokens: 3}' });
  const { inputs } = await check({ repo, base: 'main', head: 'topic' });
  expect(inputs).toMatchObject({ policy: { limits: { tokens: 2 } }, policy_commit: tip });
});
