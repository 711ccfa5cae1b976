const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const WORDS = new Map<string, number>([
  ...SMALL.map((word, value) => [word, value] as const),
  ...TENS.map((word, at) => [word, 20 + 10 * at] as const),
  ['twice', 2],
  ['thrice', 3],
  ['half', 0.5],
]);
const SCALES = new Map([
  ['dozen', 12],
  ['hundred', 100],
  ['k', 1e3],
  ['thousand', 1e3],
  ['million', 1e6],
  ['bn', 1e9],
  ['billion', 1e9],
]);

// "Nine hundred and ninety nine thousand nine hundred and ninety nine" fits.
const LONGEST_NUMBER = 12;

/** The number that starts at a token, in digits or words, and where it ends. */
export function numberAt(tokens: readonly string[], start: number): { value: number; end: number } | undefined {
  const first = tokens[start] ?? '';
  const isArticle = first === 'a' && SCALES.has(tokens[start + 1] ?? '');
  let group = isArticle ? 1 : /^-?\d[\d,]*(?:\.\d+)?$/.test(first) ? digitsValue(first) : WORDS.get(first);
  if (group === undefined) return undefined;
  let total = 0;
  let end = start + 1;
  for (; end < start + LONGEST_NUMBER; end++) {
    const [token = '', previous = ''] = [tokens[end], tokens[end - 1]];
    const [scale, word] = [SCALES.get(token), WORDS.get(token)];
    const continues = SCALES.has(previous) || previous === 'and' || TENS.includes(previous);
    if (scale && scale >= 1e3) [total, group] = [total + group * scale, 0];
    else if (scale) group *= scale;
    else if (word !== undefined && continues) group += word;
    else if (token === 'and' && tokens[end + 2] === 'half') [group, end] = [group + 0.5, end + 2];
    else if (token !== 'and' || !SCALES.has(previous) || !WORDS.has(tokens[end + 1] ?? '')) break;
  }
  return { value: total + group, end };
}

/** A comma before three digits groups thousands. Any other is a decimal point. */
const digitsValue = (digits: string): number => Number(digits.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.'));
