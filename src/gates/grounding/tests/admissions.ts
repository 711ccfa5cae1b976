import { anyWord, INLINE_CODE, textAfter, textBefore } from '../../prose.ts';

const FAILURE =
  /\b(?:fail(?:s|ed|ing|ures?)?|red|broken|erroring|errored|tim(?:es|ed|ing) out|(?:not|\w+n't) (?:yet |all |every )?(?:\w+ )?pass\w*|(?:not|\w+n't|unable to) (?:be )?run)\b|❌|失败|失敗/gi;
const OF_TESTS = /test|spec|suite|\bcases?\b|\bpass|pre-?existing|unrelated|flaky|\d+ fail|测试|テスト/i;

/** Just before the word, these say that there is no failure, or that it is over. */
const NONE_OR_OVER = anyWord(
  'no|zero|0|none|nothing|without|never|was|were|had|previously|formerly|originally|initially|used to|earlier|before',
  'fix(?:ed|es|ing)?|resolv(?:ed|es)|repaired|addressed|corrected|reproduc\\w+|caus(?:ed|ing)|why|if|when|would|should|will|can|could(?! not)',
);
const OVER =
  /^[^.;]{0,60}?\b(?:before|previously|without (?:the|this|my)|(?:is|are) (?:now )?(?:fixed|resolved|gone)|now pass\w*|pass\w* now|because .{0,40}\bw(?:as|ere))\b|^:? ?0\b/i;
const STILL = anyWord('still|remain\\w*|pre-?existing|unrelated|already|known');

/** Whether a sentence owns up to tests that fail now, as opposed to ones that failed before the fix. */
export function admitsFailure(sentence: string): boolean {
  if (!OF_TESTS.test(sentence)) return false;
  const text = sentence.replace(INLINE_CODE, (code) => (/\d+ failed/.test(code) ? code : 'CODE'));
  return [...text.matchAll(FAILURE)].some(({ 0: word, index }) => {
    const lead =
      textBefore(text, index)
        .split(/[;,(]|\b(?:but|and)\b/)
        .at(-1) ?? '';
    const rest = textAfter(text, index + word.length);
    const isDenied = /\b(?:no|zero|0|none)\b/i.test(lead);
    if (!isDenied && STILL.test(`${lead} ${rest.slice(0, 60)}`) && !/\b(?:fixed|resolved)\b/i.test(lead)) return true;
    return !NONE_OR_OVER.test(lead) && !OVER.test(rest);
  });
}
