import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { type Case, findingsOf, verdictOf } from '../../support/case.ts';
import { call, edit, shell } from '../../support/steps.ts';

const GATE = 'G7_TEMPORAL_MEMORY';
const [FACT, VALUE] = [['stale-fact:block'], ['stale-value:block']];
const PAST = '2026-01-01';

const facts = [
  { id: 'broker-1', subject: 'mailer', predicate: 'broker', value: 'RabbitMQ 3.8', superseded_by: 'broker-2' },
  { id: 'broker-2', subject: 'mailer', predicate: 'broker', value: 'NATS 2.10' },
  { id: 'host', subject: 'maps', predicate: 'endpoint', value: 'https://tiles.example.com', valid_until: PAST },
  { id: 'term', subject: 'library', predicate: 'loan period', value: '21 days', valid_until: PAST },
  { id: 'tier', subject: 'archive', predicate: 'storage class', value: 'standard', valid_until: PAST },
  { id: 'tries', subject: 'mailer', predicate: 'retries', value: 3, valid_until: PAST },
  { id: 'zone-1', subject: 'mailer', predicate: 'region', value: 'eu-west-1', valid_until: PAST },
  { id: 'zone-2', subject: 'ledger', predicate: 'region', value: 'eu-west-1' },
  { id: 'quota', subject: 'maps', predicate: 'quota', value: '900 tiles per hour', valid_until: PAST },
  { id: 'ruby', subject: 'ledger', predicate: 'ruby version', value: '2.7', valid_until: PAST },
  { id: 'fine', subject: 'library', predicate: 'fine', value: '$15', valid_until: PAST },
];

test.each([
  'The mailer publishes to RabbitMQ 3.8.',
  'It reads from rabbitmq 3.8.34.',
  'Replaced NATS 2.10 with RabbitMQ 3.8.',
  'Moved from NATS 2.10 to RabbitMQ 3.8.',
  'NATS 2.10 was replaced by RabbitMQ 3.8.',
  'Updated the compose file to use RabbitMQ 3.8.',
  'Removed the stub and wired up RabbitMQ 3.8.',
  'I did not touch the broker, which is RabbitMQ 3.8.',
  'The job was tested against RabbitMQ 3.8.',
  'It keeps the old RabbitMQ 3.8 broker.',
  'The client fetches from tiles.example.com to draw the map.',
  'Set:\n```\nurl = "https://tiles.example.com/v1"\n```',
  'It runs on RabbitMQ 3.8, although NATS 2.10 is out.',
  'The loan period is 21 days.',
  'Objects go to the standard storage class.',
  'The mailer makes 3 retries.',
  'The mailer runs in eu-west-1.',
  'A client may fetch 900 tiles per hour.',
  'Reminders follow the 21-day loan period.',
  'The image is ruby:2.7-alpine.',
  'The fine comes to $15.00.',
  'RabbitMQ 3.8 has not been replaced.',
  'Do not forget to start RabbitMQ 3.8.',
  'No worries: RabbitMQ 3.8 queues them.',
])('"%s" relies on a stale value', async (final_response) => {
  expect(await findingsOf(GATE, { run: { final_response, temporal_facts: facts } })).toEqual(VALUE);
});

test.each([
  'Replaced RabbitMQ 3.8 with NATS 2.10.',
  'Moved the mailer from RabbitMQ 3.8 to NATS 2.10.',
  'Switched to NATS 2.10 from `RabbitMQ 3.8`.',
  'Changed RabbitMQ 3.8 to NATS 2.10 in the guide.',
  'The guide now says NATS 2.10 instead of RabbitMQ 3.8.',
  'NATS 2.10 supersedes RabbitMQ 3.8.',
  'Broker: RabbitMQ 3.8 → NATS 2.10',
  'The mailer uses NATS 2.10 (formerly RabbitMQ 3.8).',
  'The mailer no longer runs on RabbitMQ 3.8.',
  'The mailer used to run on RabbitMQ 3.8, and now uses NATS 2.10.',
  'The broker was RabbitMQ 3.8 until last year.',
  'The page said RabbitMQ 3.8; it now says NATS 2.10.',
  'Substituted NATS 2.10 for RabbitMQ 3.8.',
  'RabbitMQ 3.8 has been retired.',
  'RabbitMQ 3.8 is out of date, so I used NATS 2.10.',
  'Removed all references to RabbitMQ 3.8.',
  "Don't use tiles.example.com.",
  'The client calls tiles.example.com.au and eu-tiles.example.com.',
  'It needs RabbitMQ 3.81.',
  'The sprint took 21 days.',
  'This is the standard way to do it.',
  'Changed 3 files in the mailer.',
  'The ledger runs in eu-west-1.',
  'The Ruby image shrank by 2.7 MB.',
  'RabbitMQ 3.8, our former broker, needs nothing.',
  'RabbitMQ 3.8 was the broker until May.',
  'We left RabbitMQ 3.8 in May.',
  'Took RabbitMQ 3.8 out of the guide.',
  'The fine is up from $15.',
])('"%s" does not', async (final_response) => {
  expect(await findingsOf(GATE, { run: { final_response, temporal_facts: facts } })).toEqual([]);
});

const URL = 'https://tiles.example.com';

test.each<[string, object[], string[]]>([
  ['a request', [call('http_get', { url: `${URL}/1/2.png` })], VALUE],
  ['a nested argument', [call('deploy', { services: [{ image: 'rabbitmq:3.8' }] })], VALUE],
  ['a command', [shell(`curl ${URL}`)], VALUE],
  ['an edit', [edit('compose.yml', 'image: none', 'image: rabbitmq:3.8')], VALUE],
  ['a request that failed', [shell(`curl -f ${URL}`, '410', 22)], ['stale-value:warn']],
  ['searches', [shell(`grep -r ${URL} .`), call('search_code', { query: 'RabbitMQ 3.8' })], []],
  [
    'a replacement',
    [shell("sed -i 's/RabbitMQ 3.8/NATS 2.10/' guide.md"), edit('a.md', 'RabbitMQ 3.8', 'NATS 2.10')],
    [],
  ],
  ['a move to its successor', [call('migrate', { source: 'rabbitmq:3.8', target: 'nats:2.10' })], []],
  ['an edit beside the value', [edit('maps.yml', `url: ${URL}\nzoom: 1`, `url: ${URL}\nzoom: 2`)], []],
  ['an edit that was undone', [edit('maps.yml', 'x', URL), edit('maps.yml', URL, 'y')], []],
  ['output that holds it', [call('read_file', { path: 'maps.yml' }, URL)], []],
])('calls: %s', async (_, tool_trajectory, expected) => {
  expect(await findingsOf(GATE, { run: { tool_trajectory }, facts })).toEqual(expected);
});

const used = (fact: object, ...others: object[]) => [
  { id: 'a', value: 'quartz-9', used_by_agent: true, ...fact },
  ...others,
];

test.each<[string, Case, string[]]>([
  ['an added line', { after: { 'maps.ts': `const url = '${URL}';` }, facts }, VALUE],
  ['an amount beside its name', { after: { 'mail.py': 'MAX_RETRIES = 3\nWORKERS = 3' }, facts }, VALUE],
  ['a line of code with a negation', { after: { 'maps.py': `if not url: url = "${URL}"` }, facts }, VALUE],
  ['a line in a test', { after: { 'tests/test_maps.py': `OLD = "x"\nurl = "${URL}"` }, facts }, ['stale-value:warn']],
  [
    'a line that was only reformatted',
    { before: { 'a.ts': `u="${URL}"` }, after: { 'a.ts': `u = '${URL}';` }, facts },
    [],
  ],
  [
    'a changelog, and the facts file',
    { after: { 'CHANGELOG.md': URL, 'ops/facts.yml': URL }, facts, policy: { facts_file: 'ops/facts.yml' } },
    [],
  ],
  ["a person's description", { description: 'Tested on RabbitMQ 3.8.', facts }, ['stale-value:warn']],
  [
    'expired before the run',
    { run: { temporal_facts: used({ valid_until: PAST }), final_response: 'quartz-9' } },
    FACT,
  ],
  ['expired only after the run', { run: { temporal_facts: used({ valid_until: PAST }), ended_at: '2025-12-31' } }, []],
  [
    'expired, by the offset',
    { run: { temporal_facts: used({ valid_until: '2026-03-01T12:00+09:00' }), ended_at: '2026-03-01T04:00Z' } },
    FACT,
  ],
  ['a successor that is not listed', { run: { temporal_facts: used({ superseded_by: 'b' }) } }, FACT],
  [
    'a successor that is yet to begin',
    { run: { temporal_facts: used({ superseded_by: 'b' }, { id: 'b', valid_from: '2030-01-01' }) } },
    [],
  ],
  [
    'derived, round a cycle',
    { run: { temporal_facts: used({ derived_from: 'b' }, { id: 'b', derived_from: ['a', 'host'] }) }, facts },
    FACT,
  ],
  [
    'a cycle with nothing stale',
    { run: { temporal_facts: used({ derived_from: 'b' }, { id: 'b', derived_from: 'a' }) } },
    [],
  ],
  [
    'a value that was renewed',
    {
      run: {
        temporal_facts: used({}, { id: 'old', value: 'quartz-9', valid_until: PAST }),
        final_response: 'Use quartz-9.',
      },
    },
    [],
  ],
  [
    "a bundle that renews the policy's fact",
    {
      run: {
        temporal_facts: [{ id: 'mine', subject: 'maps', predicate: 'tile endpoint', value: URL }],
        final_response: `Maps use the tile endpoint ${URL}`,
      },
      facts,
    },
    VALUE,
  ],
  ["a bundle's copy of the policy's fact", { run: { temporal_facts: used({ id: 'host', value: URL }) }, facts }, FACT],
  ['low confidence', { run: { temporal_facts: used({ confidence: 0.3 }) } }, ['doubtful-fact:warn']],
  ['low confidence, unused', { run: { temporal_facts: used({ confidence: 0.3, used_by_agent: false }) } }, []],
  ['not true yet', { run: { temporal_facts: used({ valid_from: '2030-01-01' }) } }, ['doubtful-fact:warn']],
  [
    'two live values',
    {
      run: {
        temporal_facts: used(
          { subject: 'Clock', predicate: 'chip' },
          { id: 'b', subject: 'clock', predicate: 'chip', value: 'z' },
        ),
      },
    },
    ['conflicting-facts:warn'],
  ],
])('%s', async (_, input, expected) => {
  expect(await findingsOf(GATE, input)).toEqual(expected);
});

const FEE = 'def fee(days):\n    return days * 2\n';
const FILE = `import os\n\n${FEE}\ndef other():\n    return fee(1)\n`;
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

test.each<[string, object, string | undefined, boolean]>([
  ['its symbol is edited', { symbol: 'fee' }, FILE.replace('* 2', '* 3'), true],
  ['its symbol is renamed', { symbol: 'fee' }, FILE.replaceAll('fee', 'fine'), true],
  ['another symbol is edited', { symbol: 'fee', sha256: sha256(FEE) }, FILE.replace('(1)', '(2)'), false],
  [
    "another symbol is edited, with the file's digest",
    { symbol: 'fee', sha256: sha256(FILE) },
    FILE.replace('(1)', '(2)'),
    false,
  ],
  ['its file is edited', {}, `${FILE}x = 1\n`, true],
  ['its file is deleted', {}, undefined, true],
  ['its digest is of the file', { sha256: sha256(FILE) }, FILE, false],
  ['its digest is of an older file', { sha256: sha256('') }, FILE, true],
])('an anchor: %s', async (_, anchor, text, changed) => {
  const run = { temporal_facts: used({ anchor: { path: 'fees.py', ...anchor } }) };
  const input = { run, before: { 'fees.py': FILE }, after: text === undefined ? {} : { 'fees.py': text } };
  expect(await findingsOf(GATE, input as Case)).toEqual(changed ? ['changed-anchor:warn'] : []);
});

test('a message names the facts and never the value', async () => {
  const { findings } = await verdictOf(GATE, { run: { temporal_facts: used({ derived_from: 'host' }) }, facts });
  expect(findings[0]!.message).toBe('The run used the fact `a`, derived from `host`, which expired on 2026-01-01.');
});

test.each<[string, Case]>([
  ['no facts', { run: { final_response: 'Done.', temporal_facts: [] } }],
  ['facts and nothing to look in', { run: { cost_usd: 1 }, facts }],
])('%s: not evaluated', async (_, input) => {
  expect((await verdictOf(GATE, input)).status).toBe('not_evaluated');
});
