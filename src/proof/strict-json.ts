import { ensure } from './rejection.ts';

export const NESTING_LIMIT = 64;

/**
 * Refuses valid JSON that two readers could take differently. `JSON.parse` keeps the last of two equal keys and
 * rounds long numbers, so what it drops would otherwise escape the root.
 */
export function ensureOneReading(json: string): void {
  const token = /["{}[\]:]|-?\d[\d.eE+-]*/g;
  const keysByDepth: Set<string>[] = [];
  let lastString = '';
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const [text] = match;
    if (text === '"') {
      token.lastIndex = endOfString(json, match.index);
      lastString = json.slice(match.index, token.lastIndex);
    } else if (text === '{' || text === '[') {
      ensure(keysByDepth.push(new Set()) <= NESTING_LIMIT, `It is nested more than ${NESTING_LIMIT} levels deep.`);
    } else if (text === '}' || text === ']') {
      keysByDepth.pop();
    } else if (text === ':') {
      const [keys, key] = [keysByDepth.at(-1), JSON.parse(lastString) as string];
      ensure(!keys?.has(key), `The key ${lastString.slice(0, 60)} stands twice in one object.`);
      keys?.add(key);
    } else {
      ensure(String(Number(text)) === text, `The number ${text.slice(0, 60)} is not written as RFC 8785 writes it.`);
    }
  }
}

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}
