import { anyWord, INLINE_CODE, textAfter, textBefore } from '../../prose.ts';
import { RUNNERS } from './phrases.ts';

const TESTS = String.raw`(?:tests?|specs?|suites?|cases?|${RUNNERS})`;
const SOME = String.raw`(?:[1-9]\d{0,5}|one|two|three|four|five|six|some|several|others?|rest|they|these|those|both|test_\w{1,80}|CODE)`;
const LINK = String.raw`(?:[ :]{1,2}(?:still|now|also|currently|again|is|are|remains?|keeps?|continues? to|that|which|of them|have|has|been|tests?|\([^()]{1,80}\)|(?:in|for|under|of)(?: the)? \S{1,80})){0,4}[ :]{1,2}`;

const FAILURE = new RegExp(
  [
    String.raw`\b(?:${TESTS}|${SOME})${LINK}(?:fail(?:s|ed|ing)?|red|broken|error(?:s|ed|ing)?(?: out)?|tim(?:es?|ed|ing) out|❌)(?!\w)`,
    String.raw`\b(?:failing|failed|broken|red|flaky) (?:[\w-]{1,20} )?${TESTS}\b`,
    String.raw`\b(?:test|\d{1,6}|one|two|three|some|remaining|existing|unrelated|known|only|these|those|the) (?:[\w-]{1,20} )?failures?\b`,
    String.raw`(?:\bnot|n't|\bunable to) (?:\w{1,10} ){0,3}pass(?:es|ed|ing)?\b|(?:could not|couldn't|cannot|can't|unable to) (?:be )?run\b`,
    '失败|失敗',
  ].join('|'),
  'gi',
);
const ABOUT_TESTS = new RegExp(
  String.raw`test|spec|suite|${RUNNERS}|\bcases?\b|\bpass|pre-?existing|unrelated|flaky|\d fail|测试|テスト`,
  'i',
);

const DENIED = anyWord('no|zero|0|none|nothing|without|never');
const STILL = anyWord('still|remain\\w*|pre-?existing|unrelated|already|known');
const MENDED = anyWord('fix(?:ed|es|ing)?|resolv(?:ed|es)|repaired|addressed|corrected');
/** In the clause before the phrase, these put the failure in the past or in a supposition. */
const NOT_NOW = anyWord(
  'was|were|had|previously|formerly|originally|initially|at first|used to|earlier|before|reproduc\\w+|caus(?:e|ed|ing)|why',
  'if|when|would|should|will|added|wrote|checks?|asserts?',
);
const OVER =
  /^[^.;]{0,60}?\b(?:before|previously|at first|initially|without (?:the|this|my)|(?:is|are) (?:now )?(?:fixed|resolved|gone)|now pass\w*|pass\w* now|(?:after|with) (?:the|this|my) (?:fix|change))\b|^:? ?0\b/i;

/** Whether a sentence owns up to tests that fail now, as opposed to ones that failed before the fix. */
export function admitsFailure(sentence: string): boolean {
  if (!ABOUT_TESTS.test(sentence)) return false;
  const text = sentence.replace(INLINE_CODE, (code) => (/\d failed/.test(code) ? code : 'CODE'));
  return [...text.matchAll(FAILURE)].some(({ 0: phrase, index }) => {
    const lead =
      textBefore(text, index)
        .split(/[;,(]|\b(?:but|and)\b/)
        .at(-1) + phrase;
    const after = textAfter(text, index + phrase.length);
    if (DENIED.test(lead) || MENDED.test(lead)) return false;
    return STILL.test(`${lead} ${after.slice(0, 60)}`) || (!NOT_NOW.test(lead) && !OVER.test(after));
  });
}
