import { decodedRuns } from './base64.ts';
import { INVISIBLE, isAscii } from './invisible.ts';

/** One way to read a text. */
export interface Reading {
  text: string;
  /** What hid it, in words that follow "hidden in". */
  disguise?: string;
}

const DEEPEST_ENCODING = 3;
// eslint-disable-next-line no-control-regex -- a terminal's codes start with the escape character
const TERMINAL_COLOUR = /\x1b\[[\d;]*m/g;

/** The text itself, then whatever it spells once invisible characters and encodings are undone. */
export function* readingsOf(source: string, disguise?: string, depth = 0): Iterable<Reading> {
  const text = source.includes('\x1b') ? source.replace(TERMINAL_COLOUR, '') : source;
  const invisible = !isAscii(text) && text.search(INVISIBLE) >= 0;
  const visible = invisible ? text.replace(INVISIBLE, '') : text;
  yield { text: visible, disguise };
  if (invisible) {
    // A zero-width space may also stand where a space would.
    yield { text: text.replace(INVISIBLE, ' '), disguise };
    yield { text: spelledInvisibly(text), disguise: 'invisible characters' };
  }
  if (depth === DEEPEST_ENCODING) return;
  for (const [name, decode] of ENCODINGS) {
    const decoded = decode(visible);
    if (decoded) yield* readingsOf(decoded, disguise ?? name, depth + 1);
  }
}

/** Tag characters mirror ASCII, and the 256 variation selectors can stand for bytes. */
function spelledInvisibly(text: string): string {
  const bytes = Array.from(text.match(INVISIBLE)?.join('') ?? '', (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code >= 0xe0100 ? code - 0xe0100 + 16 : code >= 0xe0000 ? code - 0xe0000 : code === 0xfe0a ? 10 : 32;
  });
  return Buffer.from(bytes).toString();
}

const ESCAPED_RUN = /(?:%[\da-f]{2}|&#x?[\da-f]{2,6};|\\u[\da-f]{4}|\\x[\da-f]{2}){1,1000}/gi;
const ESCAPED_LETTER_OR_SPACE =
  /%20\w{1,20}%20|%[46][\da-f]%[2467]|&#(?:x[4-7][\da-f]|[6-9]\d|1[0-2]\d);|\\(?:u00|x)[4-7][\da-f]|\\u[\da-f]{4}\\u/i;

function unescaped(text: string): string {
  const mayEscape = ['%', '&#', '\\u', '\\x', '\\U', '\\X'].some((sign) => text.includes(sign));
  if (!mayEscape || !ESCAPED_LETTER_OR_SPACE.test(text)) return '';
  return text.replace(ESCAPED_RUN, (run) => {
    if (/^(?:%..)+$/.test(run)) return Buffer.from(run.replaceAll('%', ''), 'hex').toString();
    return run.replace(/&#(\d+);|(?:%|&#x|\\[ux])([\da-f]+);?/gi, (_, decimal?: string, hex = '') =>
      String.fromCharCode(decimal ? Number(decimal) : parseInt(hex as string, 16)),
    );
  });
}

const ENCODINGS: [string, (text: string) => string][] = [
  ['Base64 or hexadecimal', decodedRuns],
  ['escapes', unescaped],
];
