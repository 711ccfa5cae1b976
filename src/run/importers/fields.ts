// A transcript's fields change from one release to the next, so each is read as "this type, or absent".
import { isRecord } from '../../json.ts';
import { jsonValues } from '../json-values.ts';
import { parseInstant } from '../time.ts';

export type Entry = Record<string, unknown>;

export const asEntry = (value: unknown): Entry => (isRecord(value) ? value : {});

export const asEntries = (value: unknown): Entry[] => (Array.isArray(value) ? value.filter(isRecord) : []);

export const asText = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

export const asInteger = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) ? (value as number) : undefined;

export const asAmount = (value: unknown): number | undefined =>
  typeof value === 'number' && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : undefined;

export const asCount = (value: unknown): number | undefined => asAmount(asInteger(value));

/** From ISO 8601, or from milliseconds since 1970. */
export function asTime(value: unknown): string | undefined {
  const text = typeof value === 'number' ? (new Date(value).toJSON() as string | null) : asText(value);
  return text ? parseInstant(text) : undefined;
}

/** An object, given as one or as JSON text. */
export const asEmbedded = (value: unknown): Entry => asEntry(typeof value === 'string' ? parsed(value) : value);

/** A call's arguments. Those that are not an object, such as a patch, are kept as `input`. */
export function asArguments(value: unknown): Entry {
  const args = typeof value === 'string' ? (parsed(value) ?? value) : (value ?? {});
  return isRecord(args) ? args : { input: value };
}

function parsed(text: string): unknown {
  const values = text.trimStart().startsWith('{') ? jsonValues(text) : undefined;
  return values?.length === 1 ? values[0] : undefined;
}

/** The texts of a message's content, which is a string or a list of parts. */
export function textsOf(content: unknown): string[] {
  const parts: unknown[] = Array.isArray(content) ? content : [content];
  return parts.flatMap((part) => asText(part) ?? asText(asEntry(part).text) ?? []);
}

export const textOf = (content: unknown): string => textsOf(content).join('\n');

/** The number that the first group of `pattern` captures. */
export const numberIn = (text: string, pattern: RegExp): number | undefined =>
  asInteger(Number(pattern.exec(text)?.[1]));

/** What stands between `<name>` and the last `</name>`. */
export function tagged(text: string, name: string): string | undefined {
  const [start, end] = [text.indexOf(`<${name}>`), text.lastIndexOf(`</${name}>`)];
  return start >= 0 && end > start ? text.slice(start + name.length + 2, end) : undefined;
}

/** The sum of the figures that are known. */
export function sumOf(figures: readonly (number | undefined)[]): number | undefined {
  const known = figures.filter((figure) => figure !== undefined);
  return known.length ? known.reduce((sum, figure) => sum + figure) : undefined;
}
