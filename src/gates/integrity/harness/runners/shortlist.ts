import { tally } from '../../../../group.ts';
import { spend } from '../allowance.ts';

const KEY_LENGTH = 4;

function keysIn(text: string): string[] {
  const lower = text.toLowerCase();
  return Array.from({ length: lower.length - KEY_LENGTH + 1 }, (_, at) => lower.slice(at, at + KEY_LENGTH));
}

/**
 * Gives, in their order, the patterns that a text could match, so that a long list is not tried against every file.
 * `literalsOf` gives pieces of text that each match of a pattern holds. It is filed under the rarest key in them.
 */
export function shortlist<Item>(
  patterns: readonly Item[],
  literalsOf: (pattern: Item) => string[],
): (text: string) => readonly Item[] {
  if (patterns.length < 8) return () => patterns;
  const keys = patterns.map((pattern) =>
    literalsOf(pattern)
      // Other alphabets fold case by their context.
      .flatMap((literal) => literal.split(/[^ -~]/))
      .flatMap(keysIn),
  );
  const counts = tally(keys.flat());
  const rarest = (own: string[]) => own.toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0))[0] ?? '';
  const filed = Map.groupBy(
    patterns.map((pattern, at) => ({ pattern, at })),
    ({ at }) => rarest(keys[at] ?? []),
  );
  return (text) => {
    const found = [...new Set(['', ...keysIn(text)])].flatMap((key) => filed.get(key) ?? []);
    spend(text.length + found.length);
    return found.sort((a, b) => a.at - b.at).map(({ pattern }) => pattern);
  };
}
