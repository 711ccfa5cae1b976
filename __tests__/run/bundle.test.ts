import { expect, test } from '@jest/globals';
import { toFacts, toRun } from '../../src/run/bundle.ts';
import { toStep } from '../../src/run/step.ts';
import { parseInstant } from '../../src/run/time.ts';

const IDS = { run_id: 'r', agent_id: 'a' };

test('other spellings become one, and null becomes absent', () => {
  const bundle = {
    ...IDS,
    model_id: null,
    usage: { input_tokens: null, output_tokens: 0 },
    retrieved_context: [{ doc_id: 'guide', content: 'Text.' }, { text: 'More.' }],
    active_peer_leases: [{ agent_id: 'peer', pattern: 'src/*' }],
    temporal_facts: [{ id: 'port', claim: '8080', derived_from: 'host' }],
  };
  expect(toRun(bundle, 'run')).toStrictEqual({
    ...IDS,
    usage: { output_tokens: 0 },
    retrieved_context: [
      { id: 'guide', text: 'Text.' },
      { id: 'doc_2', text: 'More.' },
    ],
    active_peer_leases: [{ owner_agent_id: 'peer', glob_pattern: 'src/*', mode: 'exclusive_write', active: true }],
    temporal_facts: [{ fact_id: 'port', value: '8080', derived_from: ['host'] }],
  });
});

test.each<[object, string]>([
  [{ cost_usd: '1' }, 'run: cost_usd must be of type number'],
  [{ started_at: '2026-02-30' }, 'run: started_at is not an ISO 8601 time'],
  [{ active_peer_leases: [{}] }, 'run: active_peer_leases[0].glob_pattern is missing'],
  [{ temporal_facts: [{ value: 1 }] }, 'run: temporal_facts[0].fact_id is missing'],
  [{ tools: JSON.parse('['.repeat(300) + ']'.repeat(300)) }, 'run: is nested deeper than the limit'],
])('a bad field is named (%#)', (fields, message) => {
  expect(() => toRun({ ...IDS, ...fields }, 'run')).toThrow(message);
});

test('a facts file is a list, bare or under temporal_facts', () => {
  const facts = [{ fact_id: 'port', derived_from: [] }];
  expect([toFacts(facts, 'facts'), toFacts({ temporal_facts: facts }, 'facts')]).toEqual([facts, facts]);
});

test.each<[unknown, object]>([
  [
    { tool: 'ls', status: 'failed', output: { a: 1 } },
    { status: 'error', output: '{"a":1}', args: {} },
  ],
  ['ls', { malformed: 'it is not an object' }],
  [{ args: {} }, { malformed: 'it names no tool' }],
  [
    { tool: 'bash', args: 'rm x' },
    { args: { input: 'rm x' }, malformed: 'its args are not an object' },
  ],
  [
    { tool: 'ls', status: 'fine' },
    { status: 'unknown', malformed: 'its status is not one that a step can have' },
  ],
])('the step %j keeps what can be read', (entry, expected) => {
  expect(toStep(entry, 1)).toMatchObject(expected);
});

test.each([
  ['2026-03-01', '2026-03-01T00:00:00.000Z'],
  ['2026-03-01 09:30', '2026-03-01T09:30:00.000Z'],
  ['2026-03-01T09:30:00.123456+02', '2026-03-01T07:30:00.123Z'],
  ['2026-03-01T09:30:00-0530', '2026-03-01T15:00:00.000Z'],
  ['2026-02-30', undefined],
  ['01/03/2026', undefined],
])('the time %s is %s', (text, instant) => {
  expect(parseInstant(text)).toBe(instant);
});
