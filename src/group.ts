/** As `Map.groupBy`, for items that have any number of keys. */
export function indexedBy<Item, Key>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<Key>): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

/** How often each key occurs. */
export function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** As `flatMap`, which is several times slower on the short lists of a hot path. */
export function gathered<Item, Found>(items: readonly Item[], find: (item: Item) => readonly Found[]): Found[] {
  const all: Found[] = [];
  for (const item of items) for (const found of find(item)) all.push(found);
  return all;
}
