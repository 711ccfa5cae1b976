import { createHash } from 'node:crypto';
import type { Fact } from '../../run/run.ts';
import type { Observation, Rule } from '../gate.ts';
import { definitionOf } from './definition.ts';
import { type Memory, soundFactsUsed } from './memory.ts';

type Anchor = NonNullable<Fact['anchor']>;

export const changedAnchor: Rule<Memory> = {
  id: 'changed-anchor',
  severity: 'warn',
  summary: 'The code that a fact describes has changed.',
  rationale:
    'A fact about code has no end date: it ends when the code does. It is reported when this change alters its anchor, or when the work relies on it and the anchor is gone or no longer has the recorded `sha256`. With a `symbol`, edits elsewhere in the file do not count.',
  remedy: "Check that the fact still holds, then update it and its anchor's `sha256`.",
  async check(memory) {
    const { change, reliances } = memory;
    if (!change) return [];
    const used = soundFactsUsed(memory);
    const changed = new Set(change.files.map(({ oldPath }) => oldPath));
    const checks = [...new Set(reliances.flatMap(({ live }) => live))].map(async (fact): Promise<Observation[]> => {
      const { anchor, fact_id } = fact;
      const path = anchor?.path.replace(/^\.\//, '') ?? '';
      // An inline patch shows nothing of any other file.
      if (!anchor || !(changed.has(path) || (used.has(fact) && change.origin === 'git'))) return [];
      const [before, after] = await Promise.all([change.base.read(path), change.head.read(path)]);
      const fate = fateOf(anchor, before, after, used.has(fact));
      const code = anchor.symbol ? `\`${anchor.symbol}\`` : 'this file';
      const identity = [fact_id, digestOf(after ?? '')];
      return fate ? [{ message: `The fact \`${fact_id}\` describes ${code}, which ${fate}.`, path, identity }] : [];
    });
    return (await Promise.all(checks)).flat();
  },
};

const digestOf = (text: string) => createHash('sha256').update(text).digest('hex');

function fateOf({ symbol, sha256 }: Anchor, before: string | undefined, after: string | undefined, isUsed: boolean) {
  const [old, current] = [before, after].map((text) => (symbol && text ? definitionOf(symbol, text) : text));
  if (current === undefined) return old !== undefined || isUsed ? 'is gone' : undefined;
  const isRecorded = (text?: string) => text !== undefined && digestOf(text) === sha256?.toLowerCase();
  if (isRecorded(current) || isRecorded(after)) return undefined;
  if (old !== undefined && old !== current) return 'this change alters';
  return sha256 && isUsed && !isRecorded(before) ? 'has changed since the fact was recorded' : undefined;
}
