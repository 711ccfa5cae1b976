import { isRecord } from '../../../../json.ts';

/** The value under a chain of keys in a parsed file. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((held, key) => (isRecord(held) && Object.hasOwn(held, key) ? held[key] : undefined), value);
}

export const entriesOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);

/** A setting that may be given once or as a list. */
export const listOf = (value: unknown): unknown[] =>
  value === undefined || value === null ? [] : Array.isArray(value) ? value.flat(Infinity) : [value];

export const scalarOf = (value: unknown): string | undefined =>
  ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined;

export const stringsOf = (value: unknown): string[] => listOf(value).flatMap((item) => scalarOf(item) ?? []);

/** A list, or one string of words with shell quoting, as INI files give lists. */
export function wordsOf(value: unknown): string[] {
  if (typeof value !== 'string') return stringsOf(value);
  const words = value.match(/(?:[^\s"']|"[^"]*"?|'[^']*'?)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"?|'([^']*)'?/g, '$1$2'));
}

export const isTrue = (value: unknown): boolean => /^true$/i.test(scalarOf(value)?.trim() ?? '');

export const isFalse = (value: unknown): boolean => /^false$/i.test(scalarOf(value)?.trim() ?? '');

/** The variables of each table in turn, a later one overriding an earlier. */
export const variablesOf = (...tables: unknown[]): Map<string, string> =>
  new Map(tables.flatMap(entriesOf).map(([name, value]) => [name, scalarOf(value) ?? '']));

/** `list`, unless it is empty. */
export const orElse = <Item>(list: readonly Item[], fallback: readonly Item[]): readonly Item[] =>
  list.length ? list : fallback;
