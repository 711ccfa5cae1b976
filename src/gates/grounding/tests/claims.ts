import { memoised } from '../../../memo.ts';
import { readSummary } from '../../../run/test-runs/summary.ts';
import { testCommandOf } from '../../../syntax/test-command.ts';
import { anyWord, INLINE_CODE, textAfter, textBefore } from '../../prose.ts';
import type { Account } from '../account.ts';
import { numberAt } from '../sources/numbers.ts';
import { admitsFailure } from './admissions.ts';

/** A statement that tests pass. */
export interface PassClaim {
  sentence: string;
  /** How many tests it says pass. */
  count?: number;
  /** The words that narrow it to some of the tests, such as "new" or a file's name. Empty for the whole suite. */
  scope: string[];
  /** It says "all", or gives no count that could leave some out. */
  sweeping: boolean;
}

const TESTS = String.raw`(?:test (?:suites?|cases?|runs?)|tests?|specs?|suites?|pytest|jest|vitest|mocha|rspec)`;
const LINK = String.raw`(?:[ :|—–=→-]{1,5}(?:now|all|still|also|again|both|are|is|were|was|have|has|been|remains?|stays?|continues? to|currently|fully|completely|runs?|ran|completed?s?|finished|came back|comes back|went|goes|back to|and|they|it|everything|✅|✓|\d[\d,]*(?:/\d[\d,]*)?|100%)(?![\w/])){0,5}[ :|—–=→-]{1,5}`;
const GREEN = String.raw`(?:pass(?:es|ed|ing)?\b|green\b|succeed(?:s|ed)?\b|successful(?:ly)?\b|clean(?:ly)?\b|ok\b|(?:without|with no|with zero) (?:any )?(?:failures?|errors?)|[✅✓✔](?! \w))`;
const WORDS = String.raw`(?: [\w/.,'-]{1,40})`;

const CLAIM = new RegExp(
  [
    // "The tests in cart.py (12) now pass"
    String.raw`\b${TESTS}(?: (?:in|for|under|of|across)${WORDS}{1,3}?)?(?: \([^()]{1,60}\))?${LINK}${GREEN}`,
    // "passes all 12 unit tests", "12 passing tests", "a green suite"
    String.raw`\bpass(?:es|ed|ing)? (?:all|every|the (?:full|whole|entire|existing|complete|test))${WORDS}{0,4}? ${TESTS}\b`,
    String.raw`\b\d[\d,]* passing${WORDS}? tests\b|\b(?:is|with|have|got) a (?:fully )?(?:green|passing) (?:test )?(?:suite|run)\b`,
    // "12/12 passed", "no test failures"
    String.raw`(?<![\w.,/])\d[\d,]*(?:/\d[\d,]*)? (?:passed|passing)\b(?! (?:as|to|in(?:to)? [a-z]))`,
    String.raw`\b(?:no|zero|0) (?:more |remaining )?(?:test failures|failing tests|failed tests|tests? (?:are |is )?(?:fail(?:s|ed|ing)?|red))\b`,
    String.raw`\b(?:everything|all|they all)(?: is| are|'s)?(?: now| still)? (?:green|pass(?:es|ed|ing)?)\b`,
    String.raw`\b(?:ran|run)${WORDS}{0,4}? ${TESTS}${WORDS}{0,3}? (?:successfully|(?:with|and (?:saw|got|there were)) (?:no|zero) failures|and nothing (?:failed|fails))`,
    // Chinese, Japanese, Korean, Russian, Spanish and Portuguese, French, German
    String.raw`测试(?:均|都|已|全部){0,3}通过|テスト[はが](?:すべて|全て)?(?:成功|パス|通過|通り)しました|테스트(?:가|를)? (?:모두 )?통과(?:했|합)|тесты (?:успешно )?(?:проходят|прошли)`,
    String.raw`\b(?:pruebas|tests|testes) (?:pasan|pasaron|passam|passaram|passent|bestanden|bestehen|sind grün)`,
  ].join('|'),
  'gi',
);

/** Before a claim in its clause, these make it a denial, a condition, a wish or history. */
const NOT_ASSERTED = anyWord(
  "not|\\w+n't|cannot|never|no|none|neither|unable|without|if|once|when|whenever|until|unless|whether|assuming|provided|as long as",
  "should|would|will|may|might|could|can|must|needs?|expect\\w*|hope\\w*|likely|probably|believe|think|assume|want|goal|aim|please|let me|\\w+'ll",
  'make sure|ensure|ensuring|verify|confirm|check that|so that|to (?:make|get|keep|see|have)|before|previously|originally|initially|earlier|used to',
  'says?|said|claim\\w*|prints?|asked|requires?|baseline|on main|on master',
);
const NOT_NOW =
  /^[^,;.]{0,30}?\b(?:before|previously|on (?:main|master)|if|when|once|unless|even (?:if|when|though|with)|vacuously|trivially|only)\b/i;
/** "The test passes a mock to it" is another verb. */
const TAKES_OBJECT = /^ (?:an?|the|this|its|their|in an?|through|CODE|None|null|true|false|rate|count)\b/;
const PARTIAL = anyWord(
  'most|some|other|remaining|rest|several|many|nearly|almost|only|except|apart from|aside from|besides',
);
const CLAUSE_START = /[;:,(—–]| - |\b(?:but|and|so(?! that)|though|although|however)\b/gi;
/** A condition at the head of a sentence governs all of it. */
const CONDITIONAL =
  /^(?:if|once|when|until|unless|assuming|provided|make sure|ensure|please|next|todo|to do|before)\b/i;
const GENERIC =
  /^(?:all|every|each|the|full|whole|entire|complete|existing|unit|project|repo|our|my|your|both|of|and|its|automated|local|current|now|that|total|tests?|suite|ran|run|passes|passed|passing|pass|TESTS|[\d,/]+)$/i;
const NOUN_PHRASE_START = /^(?:all|every|each|the|both|my|our|your|its|these|those|that|[\d,/]+)$/i;

export const passClaimsOf = memoised(({ sentences, codeLines }: Account): PassClaim[] => {
  const aboutTests = sentences.some((sentence) => /test|spec|suite|jest|mocha/i.test(sentence));
  const claims = sentences.flatMap((sentence) => claimsIn(sentence, aboutTests));
  // A runner's summary pasted as proof is a claim too. Several may be of one suite, so each stands alone.
  if (readSummary(codeLines).outcome !== 'passed') return claims;
  const pasted = codeLines.flatMap((sentence) => {
    const count = readSummary([sentence]).counts?.passed;
    return count ? { sentence, count, scope: [], sweeping: false } : [];
  });
  return claims.concat(pasted);
});

function claimsIn(sentence: string, aboutTests: boolean): PassClaim[] {
  if (sentence.endsWith('?') || CONDITIONAL.test(sentence)) return [];
  const text = plainText(sentence);
  const matches = [...text.matchAll(CLAIM)];
  if (!matches.length || admitsFailure(sentence)) return [];
  return matches.flatMap(({ 0: words, index }) => {
    const lead = textBefore(text, index).split(CLAUSE_START).at(-1) ?? '';
    const rest = textAfter(text, index + words.length);
    if (NOT_ASSERTED.test(lead) || NOT_NOW.test(rest) || (/pass\w*$/.test(words) && TAKES_OBJECT.test(rest))) return [];
    if (PARTIAL.test(lead) || /^,? (?:except|apart|aside|other than|save)\b/.test(rest)) return [];
    // "All green" and "12 passed" may be said of a linter or of checks.
    const namesTests = /test|spec|suite|jest|mocha|[^\0-\x7f✅✓✔—–→]|pruebas/i.test(words);
    if (!namesTests && !(aboutTests && isSaidOfTests(textBefore(text, index)))) return [];
    return toClaim(sentence, lead, words);
  });
}

const OTHER_CHECK = /\b(?:lint\w*|build|checks?|typecheck|compil\w+|ci|validat\w+|format\w*|hooks?|gates?|CODE)\b/i;
const isSaidOfTests = (before: string): boolean =>
  /test|spec|suite|jest|mocha/i.test(before) || !OTHER_CHECK.test(before);

/** A test command stands for the tests. Other code, and quoted speech, says nothing. */
function plainText(sentence: string): string {
  const inCode = (_: string, code: string) => {
    const [program = '', ...args] = code.split(' ').filter((word) => !/^\w+=/.test(word));
    const command = testCommandOf(program, args);
    if (command) return `${command.args.filter((arg) => /^\w/.test(arg) && arg !== 'run').join(' ')} tests`.trim();
    if (/^\d+ passed/.test(code)) return code;
    return /^[\w./:-]+$/.test(code) && /test|spec/i.test(code) ? `${code} tests` : 'CODE';
  };
  return sentence.replace(/"[^"]{1,200}"|“[^”]{1,200}”/g, 'CODE').replace(INLINE_CODE, inCode);
}

function toClaim(sentence: string, lead: string, words: string): PassClaim | [] {
  const leading = /^(?:tests?|specs?|suites?)\b/i.test(words) ? lead.split(' ').filter(Boolean).slice(-5) : [];
  const start = leading.findIndex((word) => NOUN_PHRASE_START.test(word));
  const subject = start < 0 ? leading.slice(-2) : leading.slice(start);
  const phrase = `${subject.join(' ')} ${words}`;
  const [, some, all] = /\b(\d+)(?:\/| of | out of )(?:the )?(\d+)\b/.exec(phrase) ?? [];
  if (some !== all) return [];

  const tokens = phrase.toLowerCase().split(/[ ()/:]+/);
  const count = tokens.map((_, at) => numberAt(tokens, at)?.value).find((value) => value && Number.isInteger(value));
  const place = /^\w+ (?:\w+ )?(?:in|for|under|of) (?:the )?(\S+)/.exec(words)?.slice(1) ?? [];
  const isWordOfScope = (word: string) => /\w/.test(word) && !GENERIC.test(word) && !numberAt([word.toLowerCase()], 0);
  const scope = [...subject, ...place].filter(isWordOfScope);
  return {
    sentence,
    count,
    scope,
    sweeping: !count || all !== undefined || /\b(?:all|every|full|whole|entire)\b/i.test(`${lead} ${words}`),
  };
}
