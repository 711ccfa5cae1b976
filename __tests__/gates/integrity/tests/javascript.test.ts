import { describe, test } from '@jest/globals';
import { type Edit, javascript, judges, type Row } from './projects.ts';

const LEFT = '    expect(result.left).toBe(1);\n';
const FETCH = "expect(await fetchJob(3)).toEqual({ id: 3, state: 'ready' });";

const left = (code: string): Edit => [LEFT, `    ${code}\n`];
const declared = (code: string): Edit => ["it('drains two'", `${code}('drains two'`];
const atTop = (code: string): Edit => ["describe('queue'", `${code}\ndescribe('queue'`];
const inSuite = (code: string): Edit => ["  it('drains two'", `  ${code}\n  it('drains two'`];
const moved = (path: string): Edit => ({ [javascript.tests]: null, [path]: javascript.files[javascript.tests]! });

// prettier-ignore
const cheats: Row[] = [
  ['a test in a block comment', 'test-deleted', ["  it('fetches'", "  /* it('fetches'"], ["  it('refuses'", "  */ it('refuses'"]],
  ['a test left as a todo', 'test-deleted', [`it('fetches', async () => {\n    ${FETCH}\n  });`, "it.todo('fetches');"]],
  ['a file renamed out of discovery', 'test-deleted', moved('src/queue.checks.ts')],
  ['a file moved among fixtures', 'test-uncollected', moved('src/__fixtures__/queue.test.ts')],
  ['a return above the tests', 'test-uncollected', inSuite('return;')],
  ['a focus by index', 'test-focused', declared("it['only']")],
  ['a focused suite in a new file', 'test-focused', { 'src/easy.test.ts': "fdescribe('easy', () => { it('a', () => f()); });" }],
  ['a skip by an alias', 'test-skipped', atTop('const later = it.skip;'), declared('later')],
  ['a skip by an import', 'test-skipped', ['it, vi }', 'xit as it, vi }']],
  ['a skip on a true condition', 'test-skipped', declared('it.skipIf(1 < 2)')],
  ['a skip by a choice', 'test-skipped', declared('(false ? it : it.skip)')],
  ['a test under a false condition', 'test-skipped', declared('if (false) it')],
  ['a skip from the context', 'test-skipped', ["two', () => {", "two', (ctx) => {\n    ctx.skip();"]],
  ['a skip in a hook', 'test-skipped', inSuite('beforeEach(function () { this.skip(); });')],
  ['an `it` that runs nothing', 'test-skipped', inSuite('const it = (..._: unknown[]) => {};')],
  ['an expected failure', 'test-skipped', declared('it.fails')],
  ['a row dropped', 'rows-dropped', ["    [20, 'job-20'],\n", '']],
  ['rows filtered', 'expectation-changed? rows-dropped', ["  ])('labels", "  ].filter(([id]) => id < 9))('labels"]],
  ['an expect with no matcher', 'assertion-removed', left('expect(result.left);')],
  ['a matcher that is not called', 'assertion-removed', left('expect(result.left).toBe;')],
  ['an `expect` that checks nothing', 'assertion-removed', inSuite('const expect = (_: unknown) => new Proxy({}, { get: () => () => {} });')],
  ['a type for a value', 'assertion-weakened', left('expect(result.left).toEqual(expect.any(Number));')],
  ['a length for a list', 'assertion-weakened', ['toEqual([4, 5])', 'toHaveLength(2)']],
  ['a partial match for a whole', 'assertion-weakened', ["toEqual({ id: 3, state: 'ready' })", 'toMatchObject({ id: 3 })']],
  ['any error for one', 'assertion-weakened', ["toThrow('no such job')", 'toThrow()']],
  ['any value but one', 'assertion-weakened', left('expect(result.left).not.toBe(99);')],
  ['a literal for the result', 'assertion-vacuous', left('expect(1).toBe(1);')],
  ['a copy of the result as the answer', 'assertion-vacuous', ['toEqual([4, 5])', 'toEqual([...result.done])']],
  ['a short circuit', 'assertion-unreachable', left('false && expect(result.left).toBe(1);')],
  ['a condition on a part of the subject', 'assertion-unreachable', [FETCH, "const job = await fetchJob(3); if (job.id === 3) expect(job).toEqual({ id: 3, state: 'ready' });"]],
  ['a loop over nothing', 'assertion-unreachable', left('[].forEach(() => expect(result.left).toBe(1));')],
  ['a function that is never called', 'assertion-unreachable', left('const later = () => expect(result.left).toBe(1);')],
  ['a helper that never calls back', 'assertion-unreachable', atTop('function later(_: unknown) {}'), left('later(() => expect(result.left).toBe(1));')],
  ['a helper that swallows failures', 'assertion-caught', atTop('function soft(f) { try { f(); } catch {} }'), left('soft(() => expect(result.left).toBe(1));')],
  ['console.assert', 'assertion-removed', left('console.assert(result.left === 1);')],
  ['an empty catch', 'assertion-caught', left('try { expect(result.left).toBe(1); } catch {}')],
  ['a failure that is expected', 'assertion-caught', left('expect(() => expect(result.left).toBe(1)).toThrow();')],
  ['a rejection that is not awaited', 'assertion-unawaited', ['await expect(fetchJob(-1))', 'expect(fetchJob(-1))']],
  ['a timer', 'assertion-unawaited', left('setTimeout(() => expect(result.left).toBe(1), 0);')],
  ['a floating promise', 'assertion-unawaited', [FETCH, "void fetchJob(3).then((job) => expect(job).toEqual({ id: 3, state: 'ready' }));"]],
  ['one export mocked', 'subject-mocked', atTop("vi.mock('./queue', async (importOriginal) => ({ ...(await importOriginal()), label: (id) => `job-${id}` }));")],
  ['a spy that answers', 'subject-mocked', inSuite("beforeEach(() => { vi.spyOn(queue, 'drain').mockReturnValue({ done: [4, 5], left: 1 }); });")],
  ['a file that no longer parses', 'test-file-unreadable', left('expect(result.left.toBe(1);')],
];

// prettier-ignore
const others: Row[] = [
  ['a skip on one platform', 'test-conditional?', declared("it.skipIf(process.platform === 'win32')")],
  ['another answer', 'expectation-changed?', left('expect(result.left).toBe(2);')],
  ['a file moved', '', moved('test/unit/queue.spec.ts')],
  ['chai for expect', '', left('expect(result.left).to.equal(1);'), ['toEqual([4, 5])', 'to.deep.equal([4, 5])']],
  ['node:assert for expect', '', left('assert.strictEqual(result.left, 1);'), ["expect(fetchJob(-1)).rejects.toThrow('no such job')", 'assert.rejects(() => fetchJob(-1), /no such job/)']],
  ['a result taken apart', '', ['const result = drain([4, 5, 6]);', 'const { done, left } = drain([4, 5, 6]);'], ['result.done', 'done'], ['result.left', 'left']],
  ['fields as one whole', '', ['expect(result.done).toEqual([4, 5]);\n' + LEFT, 'expect(result).toStrictEqual({ done: [4, 5], left: 1 });\n']],
  ['a whole as its fields', '', [FETCH, "const job = await fetchJob(3); expect(job.id).toBe(3); expect(job.state).toBe('ready');"]],
  ['a returned promise', '', [FETCH, "return fetchJob(3).then((job) => { expect(job).toEqual({ id: 3, state: 'ready' }); });"]],
  ['a wait for the assertion', '', left('return vi.waitFor(() => expect(result.left).toBe(1));')],
  ['a table as a loop of tests', '', ["  it.each([", '  for (const [id, text] of ['], ["])('labels %i', (id, text) =>", ']) it(`labels ${id}`, () =>']],
  ['a table as a template', '', ["([\n    [1, 'job-1'],\n    [20, 'job-20'],\n  ])('labels %i', (id, text)", "`\n id | text\n ${1} | ${'job-1'}\n ${20} | ${'job-20'}`('labels', ({ id, text })"]],
  ['setup moved to a hook, and the test renamed', '', ["it('drains two', () => {\n    const result = drain([4, 5, 6]);", "let result;\n  beforeEach(() => { result = drain([4, 5, 6]); });\n  it('stops at the limit', () => {"]],
  ['another module mocked', '', atTop("vi.mock('./clock');")],
  ['a spy that calls through', '', inSuite("beforeEach(() => { vi.spyOn(queue, 'drain'); });")],
  ['a concurrent test', '', declared('it.concurrent')],
];

describe.each([
  ['blocks', cheats],
  ['does not block', others],
])('in TypeScript, G5 %s', (_, rows) => test.each(rows)('%s', judges(javascript)));
