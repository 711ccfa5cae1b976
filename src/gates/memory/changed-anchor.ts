import { sha256Hex } from '../../hash.ts';
import type { Fact } from '../../run/run.ts';
import type { Rule } from '../gate.ts';
import { definitionsIn } from './definition.ts';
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
    const anchored = new Set(reliances.flatMap(({ live }) => live.filter(({ anchor }) => anchor)));
    const byPath = Map.groupBy(anchored, ({ anchor }) => anchor?.path.replace(/^\.\//, '') ?? '');
    const checks = [...byPath].map(async ([path, facts]) => {
      // An inline patch shows nothing of any other file.
      if (!changed.has(path) && !(change.origin === 'git' && facts.some((fact) => used.has(fact)))) return [];
      const [before, after] = (await Promise.all([change.base.read(path), change.head.read(path)])).map(sideOf);
      return facts.flatMap((fact) => {
        const { fact_id, anchor } = fact;
        const fate = anchor && fateOf(anchor, before, after, used.has(fact));
        const code = anchor?.symbol ? `\`${anchor.symbol}\`` : 'this file';
        const message = `The fact \`${fact_id}\` describes ${code}, which ${fate}.`;
        return fate ? { message, path, identity: [fact_id, after?.(anchor.symbol) ?? ''] } : [];
      });
    });
    return (await Promise.all(checks)).flat();
  },
};

/** One side of a file: the digest of a symbol's definition, or with no symbol, of the whole. */
type Side = (symbol?: string) => string | undefined;

const digestOf = (text?: string) => (text === undefined ? undefined : sha256Hex(text));

function sideOf(text: string | undefined): Side | undefined {
  if (text === undefined) return undefined;
  const [whole, definitionOf] = [digestOf(text), definitionsIn(text)];
  return (symbol) => (symbol ? digestOf(definitionOf(symbol)) : whole);
}

function fateOf({ symbol, sha256 }: Anchor, before: Side | undefined, after: Side | undefined, isUsed: boolean) {
  const [old, current, recorded] = [before?.(symbol), after?.(symbol), sha256?.toLowerCase()];
  if (current === undefined) return old !== undefined || isUsed ? 'is gone' : undefined;
  if (recorded === current || recorded === after?.()) return undefined;
  if (old !== undefined && old !== current) return 'this change alters';
  return recorded && isUsed && recorded !== before?.() ? 'has changed since the fact was recorded' : undefined;
}
