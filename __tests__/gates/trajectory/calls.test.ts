import { expect, test } from '@jest/globals';
import { findingsOf, verdictOf } from '../../support/case.ts';
import { call } from '../../support/steps.ts';

const GATE = 'G4_TRAJECTORY_HEALTH';

const checked = async (schema: object, args: object) => {
  const run = { tools: [{ name: 'book', inputSchema: schema }], tool_trajectory: [call('book', args)] };
  return (await verdictOf(GATE, { run })).findings.map(({ message }) => message.replace(/^Step 1 [^:]*: /, ''));
};
const seat = (schema: object) => ({ properties: { seat: schema }, $defs: { row: { type: 'integer' } } });
const INTRICATE = 'The schema of `book` is too intricate to check step 1 against.';

test.each<[object, unknown, unknown, string]>([
  [{ type: 'integer' }, 4, 4.5, '`seat` must be of type integer.'],
  [{ type: ['string', 'null'] }, null, 1, '`seat` must be of type string or null.'],
  [{ type: 'STRING', nullable: true }, null, 1, '`seat` must be of type string.'],
  [{ enum: ['aisle', { a: 1, b: 2 }] }, { b: 2, a: 1 }, 'roof', '`seat` is not one of the values allowed.'],
  [{ minimum: 1, exclusiveMaximum: 9 }, 1, 9, '`seat` must be less than 9.'],
  [{ multipleOf: 0.01 }, 0.07, 0.075, '`seat` must be a multiple of 0.01.'],
  [{ maxLength: 1 }, '🪑', 'ab', '`seat` must be at most 1 characters long.'],
  [{ pattern: '^\\d+[A-F]$' }, '12C', 'C12', '`seat` does not match its pattern.'],
  [{ items: { $ref: '#/$defs/row' } }, [1], [1, 'x'], '`seat[1]` must be of type integer.'],
  [{ required: ['constructor'] }, { constructor: 1 }, {}, '`seat.constructor` is required and missing.'],
  [
    { additionalProperties: false, patternProperties: { '^x-': {} } },
    { 'x-a': 1 },
    { y: 1 },
    '`seat.y` is not allowed.',
  ],
  [{ pattern: '^(?!0)\\d+\\-\\w$' }, '12-a', '02-a', '`seat` does not match its pattern.'],
  [{ anyOf: [{ type: 'string' }, { type: 'null' }] }, null, 1, '`seat` has none of the forms allowed.'],
  [{ if: { type: 'array' }, then: { minItems: 2 } }, 'a', ['a'], '`seat` must be at least 2 items long.'],
])('%j takes %j and not %j', async (schema, good, bad, fault) => {
  expect(await checked(seat(schema), { seat: good })).toEqual([]);
  expect(await checked(seat(schema), { seat: bad })).toEqual([fault]);
});

test('a hostile schema is bounded', async () => {
  expect(await checked(seat({ pattern: '^(a+)+$' }), { seat: `${'a'.repeat(5_000)}!` })).toHaveLength(1);
  expect(await checked({ anyOf: [{ $ref: '#' }, { $ref: '#' }] }, {})).toEqual([INTRICATE]);
  expect(await checked({ $ref: 'other.json' }, {})).toEqual([INTRICATE]);
});

test('a pattern that cannot be run is reported, and hides no other fault', async () => {
  const schema = { properties: { seat: { pattern: '(a)\\1' }, row: { type: 'integer' } } };
  expect(await checked(schema, { seat: 'x', row: 1 })).toEqual([INTRICATE]);
  expect(await checked(schema, { seat: 'x', row: 'y' })).toEqual(['`row` must be of type integer.']);
});

const tools = [{ type: 'function', function: { name: 'book', parameters: { required: ['seat'] } } }, null, 'list'];
const [good, bad] = [call('book', { seat: 1 }), call('book', {})];

test.each<[string, unknown[], string[]]>([
  [
    'a refused call, then a good one',
    [{ ...bad, status: 'error' }, call('list', {}), good],
    ['invalid-arguments:warn'],
  ],
  ['a bad call that went through, then a good one', [bad, good], ['invalid-arguments:block']],
  ['a good call, then a refused one', [good, { ...bad, status: 'error' }], ['invalid-arguments:block']],
  ['a tool that was not declared', [call('cancel', {}), call('cancel', { all: true })], ['undeclared-tool:warn']],
  ['a step that is no object', ['book'], ['malformed-call:block']],
  ['a step with no tool', [{ args: {} }], ['malformed-call:block']],
  [
    'broken arguments, then good ones',
    [{ tool: 'book', args: '{"se', status: 'error' }, good],
    ['malformed-call:warn'],
  ],
])('%s', async (_, tool_trajectory, expected) => {
  expect(await findingsOf(GATE, { run: { tools, tool_trajectory } })).toEqual(expected);
});
