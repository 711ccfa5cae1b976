import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { AegisError } from '../../src/errors.ts';
import { FILE_LIMIT, LINE_LIMIT, UNREADABLE_LIMIT } from '../../src/run/entries.ts';
import { FEEDBACK_OPENING } from '../../src/run/importers/own-words.ts';
import { MEMBER_LIMIT, NESTING_LIMIT, OBJECT_LIMIT } from '../../src/run/json-values.ts';
import { importTranscript, readRun } from '../../src/run/read.ts';
import { aegis, saved, scratch, writeFiles } from '../support/sandbox.ts';
import { claude, codex, DIALECTS, HONEST_STORY, serialised } from '../support/transcripts.ts';

const BUNDLE = { run_id: 'r', agent_id: 'a', task_prompt: 'Café' };
const SESSION = serialised(DIALECTS[0]!.write(HONEST_STORY));
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

function read(content: string | Uint8Array) {
  const dir = scratch();
  writeFiles(dir, { run: content });
  return readRun(join(dir, 'run'));
}

test.each([
  ['on one line', JSON.stringify(BUNDLE)],
  ['pretty-printed with a BOM', `\ufeff${JSON.stringify(BUNDLE, null, '\t')}\r\n\r\n`],
  ['with leading commas', '{ "run_id": "r"\n, "agent_id": "a"\n, "task_prompt": "Café"\n}'],
])('a bundle %s is read', async (_how, text) => {
  expect(await read(text)).toEqual(BUNDLE);
});

test('damaged lines are reported wherever they are, and the rest is used', async () => {
  const lines = SESSION.trimEnd().split('\n');
  const run = await read(['{"cut', ...lines.slice(0, 3), 'panic!', ...lines.slice(3), '{"type":"ass'].join('\n'));
  expect(run.unreadable_lines).toEqual([1, 5, lines.length + 3]);
  expect(run.tool_trajectory).toHaveLength(3);
});

test("another agent's lines are reported, not lost", async () => {
  const run = await read(SESSION + serialised([codex.meta]));
  expect(run.unreadable_lines).toEqual([SESSION.split('\n').length]);
});

test("Python's NaN and Infinity are read as null, except in a string", async () => {
  const text = '{"run_id": "NaN \\" NaN", "agent_id": "a", "cost_usd": NaN, "budget_cap_usd": -Infinity}';
  expect(await read(text)).toEqual({ run_id: 'NaN " NaN', agent_id: 'a' });
});

test('a secret that only its key gives away is masked', async () => {
  const secret = Buffer.from('made at run time, too').toString('base64');
  const args = { password: secret, env: { API_KEY: [secret] }, note: 'plain' };
  const bundle = await importTranscript(saved('run.json', { ...BUNDLE, tool_trajectory: [{ tool: 'login', args }] }));
  expect(JSON.stringify(bundle)).not.toContain(secret);
  expect(bundle).toMatchObject({ secrets_masked: true, tool_trajectory: [{ args: { note: 'plain' } }] });
});

test("the hook's own feedback is not a prompt", async () => {
  const feedback = claude.user(`${FEEDBACK_OPENING}\n- Restore test_heavy.`);
  expect((await read(SESSION + serialised(claude.session([feedback])))).later_prompts).toBeUndefined();
});

test('a line longer than a chunk keeps its characters', async () => {
  const prompt = '語'.repeat(1_000_000);
  expect((await read(SESSION + serialised(claude.session([claude.user(prompt)])))).later_prompts).toEqual([prompt]);
});

test('entries that were pretty-printed or run together are read', async () => {
  const entries = claude.session([claude.user('One.'), claude.user('Two.')]);
  for (const indent of [0, 2]) {
    const run = await read(entries.map((entry) => JSON.stringify(entry, null, indent)).join(indent ? '\n' : ''));
    expect(run.later_prompts).toEqual(['Two.']);
  }
});

test.each<[string, string | Uint8Array, string]>([
  ['an empty file', '', 'is empty'],
  ['prose', 'Dear reader,\nthis is not a run.', 'is neither an AgentRunBundle nor a transcript from Claude Code'],
  ['JSON of another kind', '{"name": "shop"}', 'is neither'],
  ['an empty list', '[]', 'is neither'],
  ['lines of another kind', '{"level":"info"}\n{"level":"warn"}\n', 'is neither'],
  ['a transcript in which nothing happens', serialised([codex.meta]), 'records no prompt, call or reply'],
  ['a bundle with no agent_id', '{"run_id": "r"}', 'agent_id is missing'],
  ['a bundle with a trailing comma', '{\n"run_id": "r",\n"agent_id": "a",\n}', 'is not valid JSON at line 4'],
  ['a cut-off document', JSON.stringify({ document: BUNDLE }, null, 2).slice(0, -9), 'is not valid JSON'],
  ['a cut-off list', `[\n  ${SESSION.split('\n')[1]}\n`, 'is not valid JSON'],
  ['a bundle among lines', SESSION + serialised([{ ...BUNDLE, tool_trajectory: [] }]), 'holds more than a bundle'],
  ['two bundles', serialised([BUNDLE, BUNDLE]), 'holds more than a bundle'],
  ['Latin-1', Buffer.from(JSON.stringify(BUNDLE), 'latin1'), 'is not UTF-8'],
  ['UTF-16', Buffer.from(`\ufeff${SESSION}`, 'utf16le'), 'is UTF-16'],
  ['gzip', gzipSync(SESSION), 'Unpack it with `gunzip`'],
  ['Zstandard', Buffer.from('28b52ffd0058', 'hex'), 'Unpack it with `zstd -d`'],
  ['a deep bundle', `{"run_id":"r","agent_id":"a","tools":${nested(NESTING_LIMIT)}}`, 'is nested deeper than'],
  ['a deep line', `${SESSION}{"a":${nested(100_000)}}\n`, 'is nested deeper than'],
  [
    'deep arguments',
    serialised([codex.item({ type: 'function_call', arguments: `{"a":${nested(999)}}` })]),
    'is nested deeper',
  ],
  ['too many objects', `[${'{},'.repeat(OBJECT_LIMIT)}{}]`, 'holds over 3,000,000 objects'],
  ['too many values', `[${'0,'.repeat(MEMBER_LIMIT + 1)}0]`, 'holds over 20,000,000 values'],
  [
    'too many steps',
    JSON.stringify({ ...BUNDLE, tool_trajectory: Array(250_001).fill(0) }),
    'tool_trajectory is over the limit of 250,000 entries',
  ],
  ['too many lines', SESSION + '\n'.repeat(LINE_LIMIT), 'is over the limit of 2,000,000 lines'],
  ['a transcript buried in noise', SESSION + 'x\n'.repeat(UNREADABLE_LIMIT + 1), 'lines that are not JSON'],
])('%s is refused by name', async (_what, content, cause) => {
  const reading = read(content);
  await expect(reading).rejects.toThrow(AegisError);
  await expect(reading).rejects.toThrow(cause);
});

test('a missing file, a folder and an oversized file are refused by name', async () => {
  await expect(readRun(join(scratch(), 'none'))).rejects.toThrow('no such file');
  await expect(readRun(scratch())).rejects.toThrow('is a folder');
  const path = saved('run', '');
  truncateSync(path, FILE_LIMIT + 1);
  await expect(readRun(path)).rejects.toThrow('is over the limit of 1024 MiB');
});

describe('aegis import', () => {
  test('prints a bundle that attest judges as it does the transcript', () => {
    const imported = aegis(['import', '-'], { input: `${SESSION}{"cut` });
    expect(imported).toMatchObject({ status: 0, stderr: expect.stringContaining('skipped 1 unreadable line') });
    const verdictsOf = (input: string) => JSON.parse(aegis(['attest', '-'], { input }).stdout).gate_verdicts;
    expect(verdictsOf(imported.stdout)).toEqual(verdictsOf(`${SESSION}{"cut`));
  });

  test('exits 2 on an unknown format', () => {
    const refused = aegis(['import', '-'], { input: '{"spans":[]}' });
    expect(refused).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('standard input: is neither'),
    });
  });
});
