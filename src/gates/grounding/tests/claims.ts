import { memoised } from '../../../memo.ts';
import { readSummary } from '../../../run/test-runs/summary.ts';
import { testCommandOf } from '../../../syntax/test-command.ts';
import { anyWord, INLINE_CODE, textAfter, textBefore } from '../../prose.ts';
import type { Account } from '../account.ts';
import { admitsFailure } from './admissions.ts';
import { type Extent, extentOf } from './extent.ts';
import { PASS_PHRASE, RUNNERS } from './phrases.ts';

/** A statement that tests pass. */
export interface PassClaim extends Extent {
  sentence: string;
  /** "All green", with no word of tests. It is false over a failing run, but does not say that any were run. */
  vague: boolean;
}

const ABOUT_TESTS = new RegExp(`test|\\bspecs?\\b|suite|${RUNNERS}`, 'i');
const MAY_CLAIM = new RegExp(`${ABOUT_TESTS.source}|pass|green|fail|pruebas|测试|テスト|테스트|тест`, 'i');
const CLAUSE_START = /[;:,(—–]| - |\b(?:but|and|so(?! that)|though|although|however)\b/gi;
/** At the head of a sentence, these govern all of it. */
const CONDITIONAL =
  /^(?:if|once|when|until|unless|assuming|provided|make sure|ensure|please|next|todo|to do|before)\b/i;
/** Before a phrase in its clause, these make it a denial, a condition, a wish, hearsay or history. */
const NOT_ASSERTED = anyWord(
  "not|\\w+n't|cannot|never|(?:no|none of the|neither)(?= (?:\\w+ )?$)|unable",
  'no (?:evidence|proof|sign|way|idea|guarantee)|far from|doubt\\w*|unclear|unsure',
  'if|once|when|whenever|until|till|unless|whether|assuming|provided|as long as',
  "should|would|will|\\w+'ll|may|might|could|must|needs?|expect\\w*|hope\\w*|likely|probably|believe|think|assume|want|goal|aim",
  'please|let me|make sure|ensure|(?<!can )(?:verify|confirm)|check that|so that|to (?:make|get|keep|see|have)|requires?',
  'says?|said|notes|confirms|claim\\w*|prints?|asked|before|previously|originally|initially|earlier|used to|baseline|on (?:main|master)',
);
const NOT_NOW =
  /^(?: \w+){0,2} (?:before|previously|until|(?:on|at|with) (?:\w+ )?(?:main|master|earlier|previous|old|base)|if|once|unless|only|even|vacuously|trivially)\b/i;
/** "The test passes a mock to it" is another verb. */
const TAKES_OBJECT = /^ (?:an?|the|this|its|their|in an?|through|CODE|None|null|true|false|rate|count)\b/;
const PARTIAL = anyWord(
  'most|some|other|remaining|rest|several|many|nearly|almost|only|except|apart from|aside from|besides',
);
const BUT_SOME = /^,? \(?(?:except|apart|aside|other than|save|bar|(?:but|and) \w+ (?:do not|don't|doesn't))\b/;
const ALL_BUT = /\b(?:all|every \w+) but (?:\w+ ){1,3}$/i;

const OTHER_CHECK = anyWord('lint\\w*|build|checks?|typecheck|compil\\w+|ci|validat\\w+|format\\w*|hooks?|gates?|CODE');

export const passClaimsOf = memoised(({ sentences, codeLines }: Account): PassClaim[] => {
  const claims = sentences.flatMap(claimsIn);
  // A runner's summary pasted as proof is a claim too. Several may be of one suite, so each stands alone.
  if (readSummary(codeLines).outcome !== 'passed') return claims;
  const pasted = codeLines.flatMap((sentence) => {
    const count = readSummary([sentence]).counts?.passed;
    return count ? { sentence, count, scope: [], sweeping: false, vague: false } : [];
  });
  return claims.concat(pasted);
});

function claimsIn(sentence: string): PassClaim[] {
  if (!MAY_CLAIM.test(sentence) || sentence.endsWith('?') || CONDITIONAL.test(sentence)) return [];
  const text = plainText(sentence);
  const matches = [...text.matchAll(PASS_PHRASE)];
  if (!matches.length || admitsFailure(sentence)) return [];
  return matches.flatMap(({ 0: phrase, index, groups }) => {
    const [before, after] = [textBefore(text, index), textAfter(text, index + phrase.length)];
    const lead = before.split(CLAUSE_START).at(-1) ?? '';
    if (NOT_ASSERTED.test(lead) || NOT_NOW.test(after) || PARTIAL.test(lead) || BUT_SOME.test(after)) return [];
    if (ALL_BUT.test(before) || (/pass\w*$/.test(phrase) && TAKES_OBJECT.test(after))) return [];
    const vague = !groups?.named && !ABOUT_TESTS.test(before + after);
    if (vague && OTHER_CHECK.test(before + after)) return [];
    const extent = extentOf(phrase, lead, before, after);
    return extent ? { ...extent, sentence, vague } : [];
  });
}

/** A test command or file stands for its tests. Other code, and quoted speech, says nothing. */
function plainText(sentence: string): string {
  const present = sentence.replace(/\b(?:previously|formerly|originally)[- ](?:failing|broken|red) /gi, '');
  return present.replace(/"[^"]{1,200}"|“[^”]{1,200}”/g, 'CODE').replace(INLINE_CODE, (_, code: string) => {
    const [program = '', ...args] = code.split(' ').filter((word) => !/^\w+=/.test(word));
    const command = testCommandOf(program, args);
    if (command)
      return ['the', ...command.args.filter((arg) => /^[a-z]/i.test(arg) && arg !== 'run'), 'tests'].join(' ');
    if (/^\d+ passed/.test(code)) return code;
    return /^[\w./:-]+$/.test(code) && /test|spec/i.test(code) ? `${code} tests` : 'CODE';
  });
}
