/** A search looks at no more candidates than this for one item, which keeps matching linear. */
export const MOST_CANDIDATES = 24;

/**
 * Pairs items of two sets that have the same key, in order, and takes them out of their sets. An item with no key is
 * left alone.
 */
export function pairOff<Item>(
  left: Set<Item>,
  right: Set<Item>,
  keyOf: (item: Item) => string | undefined,
  fits: (a: Item, b: Item) => boolean = () => true,
): [Item, Item][] {
  if (!left.size || !right.size) return [];
  const waiting = Map.groupBy([...right].reverse(), keyOf);
  const pairs: [Item, Item][] = [];
  for (const item of left) {
    const key = keyOf(item);
    const candidates = (key === undefined ? undefined : waiting.get(key)) ?? [];
    const nearest = Math.max(0, candidates.length - MOST_CANDIDATES);
    const at = candidates.slice(nearest).findLastIndex((candidate) => fits(item, candidate));
    const [partner] = at < 0 ? [] : candidates.splice(nearest + at, 1);
    if (partner === undefined) continue;
    left.delete(item);
    right.delete(partner);
    pairs.push([item, partner]);
  }
  return pairs;
}

/** How much of `part` is in `whole`, from 0 to 1. All of nothing is. */
export function share<Item>(part: ReadonlySet<Item>, whole: { has(item: Item): boolean }): number {
  let count = 0;
  for (const item of part) if (whole.has(item)) count++;
  return part.size ? count / part.size : 1;
}

/** Dice's coefficient. */
export const likeness = <Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): number =>
  a.size + b.size ? (2 * share(a, b) * a.size) / (a.size + b.size) : 1;

export const without = <Item>(items: Iterable<Item>, others: ReadonlySet<Item>): Item[] =>
  [...items].filter((item) => !others.has(item));

export const wordsIn = (text: string): string[] => text.match(/[\w$\u0080-\uffff]+/g) ?? [];

/** `maxRetryCount` and `max_retry_count` both give `max`, `retry` and `count`. */
export const partsOfName = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

export const withParts = (word: string): string[] => [...new Set([word, ...partsOfName(word)])];
