/** Dates, versions, numbers, words and the signs that go with numbers. A hyphen or an underscore parts words. */
const TOKEN =
  /\d{4}-\d\d-\d\d|\d\d?:\d\d(?::\d\d)?|(?:(?<![\w%-])-|\bv)?\d+(?:[.,]\d+)*(?:(?:st|nd|rd|th)\b)?|°[cf]|\p{L}[\p{L}\d]*|[%$€£¥¢/]/gu;

const RESPELLINGS: [RegExp, string][] = [
  // "Must not" forbids. It does not say that a thing is optional.
  [/\b(?:can(?:not|'t)|must(?: not| never|n't))\b/g, 'can not'],
  [/\bwon't\b/g, 'will not'],
  [/n't\b/g, ' not'],
  [/'s\b|\bnot (?:only|just)\b|\bor not\b/g, ''],
  [/\bno longer\b(?! than)/g, 'not'],
  [
    /\b(?:rather than|instead of|(?:fail|refus)(?:e?s|ed|e)? to|free (?:of|from)|(?:avoid|prevent|lack)(?:s|ed)?)\b/g,
    'not',
  ],
  [/\bper cent\b/g, 'percent'],
  [/\b(?:a )?quarter of an hour\b/g, '15 minutes'],
  [/\b(?:a|one) quarter(?= of\b)/g, '25%'],
  [/\bhalf(?= of (?!an? ))/g, '50%'],
  [/\ban? ([a-z]+) and a half\b/g, '1.5 $1'],
  [/\bnon-/g, 'non'],
  [
    /\b(?:turn|switch)(?:ed|e?s)? on\b|(?<=\b(?:is|are|be|stays?|remains?|not) )on(?= (?:by|for|in|at)\b|\W{0,3}$)/g,
    'enabled',
  ],
  [/\b(?:turn|switch)(?:ed|e?s)? off\b|(?<=\b(?:is|are|be|stays?|remains?|not) )off\b/g, 'disabled'],
  [
    /\b(?:at most|up to|(?:less|fewer|lower|shorter) than|under|within|below|max)\b(?= [$€£¥]?\d| [a-z]+ [a-z])/g,
    'maximum',
  ],
  [
    /\b(?:at least|(?:more|greater|higher|longer) than|above|exceed(?:s|ing)?|(?:over|min)(?= [$€£¥]?\d))\b/g,
    'minimum',
  ],
  [/\b(?:has|have|needs?) to\b/g, 'must'],
  [/\bread[- ]only\b/g, 'readonly'],
  [/\bopt(?:s|ed)?[- ](in|out)\b/g, 'opt$1'],
  [/(\d) (?=\d{3}\b)|(\d)_(?=\d{3})/g, '$1$2'],
];

export function tokensOf(text: string): string[] {
  let plain = text.toLowerCase();
  for (const [pattern, replacement] of RESPELLINGS) plain = plain.replace(pattern, replacement);
  return (plain.match(TOKEN) ?? []).map((token) => (/^\d/.test(token) ? token.replace(/[a-z]+$/, '') : token));
}

const FUNCTION_WORDS = new Set(
  (
    'a an the this that these those it its they their them we our you your i he she is are was were be been being am ' +
    'do does did has have had will would shall should could might of in on at to for from by with as into onto per ' +
    'and or but so if then than also still now currently already always all any each every both some there here ' +
    'which who what when where while about around roughly approximately nearly very just yes please get gets got ' +
    'according says say states state stated notes shows confirms docs documentation document remains remain stays stay ' +
    'keeps keep fully actually only indeed therefore however'
  ).split(' '),
);

export const isContentWord = (token: string): boolean => !FUNCTION_WORDS.has(token) && /^\p{L}./u.test(token);

/** Past forms that no suffix leads back from. */
const IRREGULAR = new Map(
  (
    'sent:send built:build held:hold sold:sell bought:buy made:make taken:take given:give written:write ran:run ' +
    'seen:see known:know lost:lose met:meet found:find chosen:choose frozen:freeze thrown:throw withdrawn:withdraw'
  )
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

/** One form for a word's inflections. It need not be a word. */
export const stemOf = (word: string): string => withoutSuffix(IRREGULAR.get(word) ?? word);

const withoutSuffix = (word: string): string =>
  word.length <= 3
    ? word
    : word
        .replace(/ie[sd]$/, 'y')
        .replace(/(?<=....)ly$/, '')
        .replace(/(?<=..[^s])s$/, '')
        .replace(/(?<=...)(?:(?:ed)?(?:ing|ed)|ion|ment)$/, '')
        .replace(/(?<=..)ee?$/, '')
        .replace(/(.)\1$/, '$1');
