import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { loadCatalog } from '../../src/gates/catalog.ts';
import { GATE_IDS } from '../../src/gates/ids.ts';
import { GATES } from '../../src/gates/registry.ts';
import { judge } from '../../src/judge.ts';
import { type Case, evidenceOf, verdictOf } from '../support/case.ts';
import { seeded } from '../support/random.ts';

const EXAMPLES = new URL('../../fixtures/examples/', import.meta.url);
const TOKEN = ['ghp', Buffer.from('an example, and not a credential').toString('base64').slice(0, 36)].join('_');

const rules = [...(await loadCatalog()).values()].filter(({ gate }) => gate);

function examplesOf(id: string): { flagged: Case; accepted: Case } {
  return parse(readFileSync(new URL(`${id}.yml`, EXAMPLES), 'utf8').replaceAll('{{github-token}}', TOKEN), {
    merge: true,
  });
}

test('each rule has one id of its own, and each example has a rule', async () => {
  const gates = await Promise.all(GATE_IDS.map((id) => GATES[id].load()));
  const files = gates.flatMap(({ gate }) => gate.rules.map(({ id }) => `${id}.yml`));
  expect(readdirSync(EXAMPLES).sort()).toEqual(files.sort());
});

describe.each(rules)('$id', ({ id, gate, severity }) => {
  test('fires on its flagged example', async () => {
    const { findings } = await verdictOf(gate!, examplesOf(id).flagged);
    expect(findings).toContainEqual(expect.objectContaining({ rule: id, severity }));
  });

  test('lets its accepted example through', async () => {
    const { status, findings } = await verdictOf(gate!, examplesOf(id).accepted);
    expect(findings.map(({ rule }) => rule)).not.toContain(id);
    expect(status).not.toBe('fail');
  });
});

test('the same evidence gives the same verdicts, whatever is judged before it or beside it', async () => {
  const judged = async (id: string) => [id, await judge(evidenceOf(examplesOf(id).flagged))] as const;
  const inTurn = new Map();
  for (const { id } of rules) inTurn.set(...(await judged(id)));

  const draw = seeded('order');
  const waiting = rules.map(({ id }) => id);
  const shuffled = rules.flatMap(() => waiting.splice(draw(waiting.length), 1));
  expect(new Map(await Promise.all(shuffled.map(judged)))).toEqual(inTurn);
});
