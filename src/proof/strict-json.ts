import { endOfString, parseJson } from '../json.ts';
import { grouped } from '../text.ts';
import { ensure } from './rejection.ts';

const NESTING_LIMIT = 64;

/** Room for over 100,000 findings. */
const TOKEN_LIMIT = 4_000_000;

const SHOWN_LENGTH = 60;

/** Parses a signed document, refusing one that two readers could take differently. */
export function parseStrictly(text: string, source: string): unknown {
  ensureWithinLimits(text);
  const value = parseJson(text.replace(/^\uFEFF/, ''), source);
  ensureOneReading(text);
  return value;
}

/** This comes before parsing, which would build every value first. */
function ensureWithinLimits(text: string): void {
  let [depth, count] = [0, 0];
  const tooDeep = `It is nested more than ${NESTING_LIMIT} levels deep.`;
  const tooMany = `It is over the limit of ${grouped(TOKEN_LIMIT)} JSON tokens.`;
  for (const token of tokensOf(text)) {
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    ensure(depth <= NESTING_LIMIT, tooDeep);
    ensure(++count <= TOKEN_LIMIT, tooMany);
  }
}

/** `JSON.parse` keeps the last of two equal keys and rounds long numbers, so what it drops would escape the root. */
function ensureOneReading(json: string): void {
  const keysByDepth: Set<unknown>[] = [];
  let previous = '';
  for (const token of tokensOf(json)) {
    if (token === '{') {
      keysByDepth.push(new Set());
    } else if (token === '}') {
      keysByDepth.pop();
    } else if (token === ':') {
      const [keys, key] = [keysByDepth.at(-1), JSON.parse(previous) as unknown];
      ensure(!keys?.has(key), `The key ${previous.slice(0, SHOWN_LENGTH)} stands twice in one object.`);
      keys?.add(key);
    } else if (/^[-\d]/.test(token)) {
      const isCanonical = String(Number(token)) === token;
      ensure(isCanonical, `The number ${token.slice(0, SHOWN_LENGTH)} is not written as RFC 8785 writes it.`);
    }
    previous = token;
  }
}

/** Brackets, colons, numbers and whole strings. */
function* tokensOf(text: string): Generator<string> {
  const start = /["{}[\]:]|-?\d[\d.eE+-]*/g;
  for (let match = start.exec(text); match; match = start.exec(text)) {
    if (match[0] === '"') start.lastIndex = endOfString(text, match.index) + 1;
    yield text.slice(match.index, start.lastIndex);
  }
}
