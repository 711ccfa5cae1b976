import { posix } from 'node:path';
import type { Change, Snapshot } from '../../../change/change.ts';
import { AegisError } from '../../../errors.ts';
import { parseFacts } from '../../../policy/load.ts';
import { parsePolicy } from '../../../policy/parse.ts';
import { effectivePolicy, type Policy, POLICY_PATH } from '../../../policy/policy.ts';
import { loadCatalog } from '../../catalog.ts';
import type { Observation } from '../../gate.ts';
import { relaxedFacts } from './fact-changes.ts';
import { relaxedKeys } from './policy-changes.ts';
import { adoptsAegis } from './workflows.ts';

/** What the change relaxes in the policy and in its facts file. */
export async function comparePolicy(change: Change, inForce: Policy): Promise<Observation[]> {
  const [beforeText, afterText] = await Promise.all([change.base.read(POLICY_PATH), change.head.read(POLICY_PATH)]);
  const before = (await policyIn(beforeText)) ?? effectivePolicy();
  const after = await policyIn(afterText);
  if (!after) {
    const message = 'The change leaves a policy that is not valid, so what it relaxes cannot be told.';
    return afterText === beforeText ? [] : [{ message, path: POLICY_PATH, identity: [afterText ?? ''] }];
  }

  const severity = beforeText === undefined && (await adoptsAegis(change)) ? 'warn' : undefined;
  const keys = relaxedKeys(before, after, await loadCatalog());
  const observations = keys.map((key): Observation => ({
    message:
      afterText === undefined
        ? `The change deletes the policy, which relaxes \`${key}\`.`
        : `The change relaxes \`${key}\` in the policy.`,
    path: POLICY_PATH,
    line: lineOfKey(afterText ?? '', key),
    identity: [key, JSON.stringify(after[key.split('.')[0] as keyof Policy] ?? null)],
    severity,
  }));
  const factsFile = beforeText === undefined ? inForce.facts_file : before.facts_file;
  if (!factsFile || keys.includes('facts_file')) return observations;
  return observations.concat(await compareFacts(change, factsFile, after.facts_file ?? factsFile));
}

async function compareFacts({ base, head }: Change, beforePath: string, afterPath: string): Promise<Observation[]> {
  const factsIn = async (files: Snapshot, path: string) => {
    const text = await files.read(posix.join('.', path));
    return (text !== undefined && (await unlessInvalid(parseFacts(text, path)))) || [];
  };
  const [before, after] = await Promise.all([factsIn(base, beforePath), factsIn(head, afterPath)]);
  const edited = new Map(after.map((fact) => [fact.fact_id, fact]));
  return relaxedFacts(before, after).map((id) => ({
    message: `The change ${edited.has(id) ? 'loosens' : 'drops'} the fact \`${id}\`, so a stale value could pass.`,
    path: posix.join('.', afterPath),
    identity: [id, JSON.stringify(edited.get(id) ?? null)],
  }));
}

async function policyIn(text: string | undefined): Promise<Policy | undefined> {
  const file = text === undefined ? {} : await unlessInvalid(parsePolicy(text, POLICY_PATH));
  return file && effectivePolicy(file);
}

const unlessInvalid = <Value>(parsing: Promise<Value>): Promise<Value | undefined> =>
  parsing.catch((error: unknown) => {
    if (error instanceof AegisError) return undefined;
    throw error;
  });

/** The line of the key's last part that can be found under its first. */
function lineOfKey(text: string, key: string): number | undefined {
  const lines = text.split('\n');
  const [section = '', member] = key.split('.');
  const start = lines.findIndex((line) => line.startsWith(section));
  const within = member ? lines.findIndex((line, at) => at >= start && line.includes(member)) : -1;
  return start < 0 ? undefined : Math.max(start, within) + 1;
}
