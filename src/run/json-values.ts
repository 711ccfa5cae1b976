import { endOfString } from '../json.ts';
import { grouped } from '../text.ts';

export const NESTING_LIMIT = 200;
export const TOO_DEEP = `is nested deeper than the limit of ${NESTING_LIMIT} levels.`;

/** For one line or document. Each takes some twenty times the memory of its shortest text. */
export const OBJECT_LIMIT = 3_000_000;

/** Likewise for the members of all objects and arrays. */
export const MEMBER_LIMIT = 20_000_000;

/** What a text has been found to hold. */
interface Tally {
  objects: number;
  members: number;
}

/** The objects and arrays that make up `text`, one after another. Undefined if it holds anything else. */
export function jsonValues(text: string): unknown[] | undefined {
  const values: unknown[] = [];
  const tally = { objects: 0, members: 0 };
  const nonSpace = /\S/g;
  for (let next = nonSpace.exec(text); next; next = nonSpace.exec(text)) {
    const found = jsonValueAt(text, next.index, tally);
    if (!found) return undefined;
    values.push(found.value);
    nonSpace.lastIndex = found.end;
  }
  return values;
}

/** The object or array that opens at `start`, whatever follows it. */
export function jsonValueAt(
  text: string,
  start: number,
  tally: Tally = { objects: 0, members: 0 },
): { value: unknown; end: number } | undefined {
  const end = text[start] === '{' || text[start] === '[' ? endOfValue(text, start, tally) : undefined;
  if (end === undefined) return undefined;
  const json = text.slice(start, end);
  const value = parsed(json) ?? (/NaN|Infinity/.test(json) ? parsed(withoutNonFinite(json)) : undefined);
  return value === undefined ? undefined : { value, end };
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Python writes `NaN` and `Infinity` into JSON, and several agents are written in it. Each becomes null. */
function withoutNonFinite(json: string): string {
  const token = /"|NaN|-?Infinity/g;
  let [mended, from] = ['', 0];
  for (let match = token.exec(json); match; match = token.exec(json)) {
    if (match[0] === '"') token.lastIndex = endOfString(json, match.index) + 1;
    else [mended, from] = [`${mended}${json.slice(from, match.index)}null`, token.lastIndex];
  }
  return mended + json.slice(from);
}

/** The limits are checked before parsing, which would build everything first. */
function endOfValue(text: string, start: number, tally: Tally): number | undefined {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      at = endOfString(text, at);
    } else if (character === '{' || character === '[') {
      if (++depth > NESTING_LIMIT) throw new RangeError(TOO_DEEP);
      if (++tally.objects > OBJECT_LIMIT)
        throw new RangeError(`holds over ${grouped(OBJECT_LIMIT)} objects in one line or document.`);
    } else if (character === ',') {
      if (++tally.members > MEMBER_LIMIT)
        throw new RangeError(`holds over ${grouped(MEMBER_LIMIT)} values in one line or document.`);
    } else if ((character === '}' || character === ']') && --depth === 0) {
      return at + 1;
    }
  }
  return undefined;
}

/** The same limit, for a value that did not come through `jsonValues`. */
export function isTooDeep(value: unknown, depth = 1): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > NESTING_LIMIT || Object.values(value).some((member) => isTooDeep(member, depth + 1));
}
