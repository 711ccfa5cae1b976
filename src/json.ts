import { AegisError, messageOf } from './errors.ts';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

type WithoutNulls<T> = { [Key in keyof T]: Exclude<T[Key], null> | (null extends T[Key] ? undefined : never) };

/** A shallow copy without the members that are null or undefined. */
export function withoutNulls<T extends object>(value: T): WithoutNulls<T> {
  return Object.fromEntries(
    Object.entries(value).filter(([, member]) => member !== null && member !== undefined),
  ) as WithoutNulls<T>;
}

/** Parses JSON. The error gives the place but not the text, which may hold a secret. */
export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.trim()) throw new AegisError(`${source}: is empty. It should hold JSON.`);
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const place = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new AegisError(
      `${source}: is not valid JSON${place}. Check that it is whole, with no comments or trailing commas.`,
    );
  }
}

/** The place of the quote that closes the JSON string at `opening`, or the end of the text. */
export function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return text.length;
}
