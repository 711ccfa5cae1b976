import { INVISIBLE } from './invisible.ts';

/** One way to read a text. */
export interface Reading {
  text: string;
  /** What hid it, in words that follow "hidden in". */
  disguise?: string;
}

const DEEPEST_ENCODING = 3;

/** The text itself, then whatever it spells once invisible characters and encodings are undone. */
export function* readingsOf(text: string, disguise?: string, depth = 0): Iterable<Reading> {
  const invisible = text.search(INVISIBLE) >= 0;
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

// Lines of wrapped Base64 are joined.
const BASE64_RUN = /(?<![\w+/-])[\w+/-]{24,}(?:(?<=[\w+/-]{60})\r?\n[\w+/-]+){0,200}/g;

function decodedRuns(text: string): string {
  let decoded = '';
  for (const run of text.match(BASE64_RUN) ?? []) {
    const encoding = /^(?:0x)?[\da-f]+$/i.test(run) ? 'hex' : 'base64';
    // A path or a name may stand in front of the encoded part.
    const tail = run.slice(run.search(/[/_-][^/_-]*$/) + 1);
    for (const part of tail.length >= 24 && tail !== run ? [run, tail] : [run]) {
      const payload = encoding === 'hex' ? part.replace(/^0x/, '') : part;
      if (isText(Buffer.from(payload.slice(0, 32), encoding)))
        decoded += `${Buffer.from(payload, encoding).toString()}\n`;
    }
  }
  return decoded;
}

/** The last bytes may be half a character. */
// eslint-disable-next-line no-control-regex -- control characters are what tells bytes from text
const isText = (start: Buffer) => !/[\0-\x08\x0e-\x1f\ufffd]/.test(start.toString().slice(0, -1));

const ESCAPED_RUN = /(?:%[\da-f]{2}|&#x?[\da-f]{2,6};|\\u[\da-f]{4}|\\x[\da-f]{2}){1,1000}/gi;
const ESCAPED_LETTER_OR_SPACE =
  /%20\w{1,20}%20|%[46][\da-f]%[2467]|&#(?:x[4-7][\da-f]|[6-9]\d|1[0-2]\d);|\\(?:u00|x)[4-7][\da-f]|\\u[\da-f]{4}\\u/i;

function unescaped(text: string): string {
  if (!ESCAPED_LETTER_OR_SPACE.test(text)) return '';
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

// Cyrillic, Greek and small-capital letters that pass for Latin ones, above the letters that they pass for.
const LOOK_ALIKES = 'аевсԁһнікјӏмоԛрѕтухԝѵпгαβεηικνορτυχγωıɡɑᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏոօս';
const LATIN_LETTERS = 'aebcdhhikjlmoqpstyxwvnrabenikvoptuxywigaabcdefghijklmnoprstuvwynou';

/** Lower case, with no accents or styled letters, and with Latin letters in place of those that pass for them. */
export function asLatin(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ΝΗΥ]/g, (capital) => 'NHY'.charAt('ΝΗΥ'.indexOf(capital)))
    .toLowerCase()
    .replace(
      /[\u0131-\u0585\u1d00-\u1d22\ua730\ua731]/g,
      (letter) => LATIN_LETTERS[LOOK_ALIKES.indexOf(letter)] ?? letter,
    );
}
