// The ways of saying that tests pass. Every repetition is bounded, so matching is linear in the text.

const oneOf = (...choices: string[]) => `(?:${choices.join('|')})`;

/** Runners whose names stand for their tests. */
export const RUNNERS = '(?:py|vi|unit|mini|c|nex)test|jest|mocha|jasmine|rspec|(?:php|j|x|n|ex)unit|playwright|cypress';
const TESTS = oneOf('test (?:suites?|cases?|runs?|files?)', 'tests?|specs?|suites?', RUNNERS);
const WORD = String.raw`(?: [\w/.,'-]{1,40})`;
const COUNT = String.raw`\d[\d,]{0,9}(?:/\d[\d,]{0,9})?`;
const GAP = '[ :|—–=→-]{1,5}';

/** What may stand between the tests and their result: "tests *are all still* green". */
const FILLER = oneOf(
  'now|all|still|also|again|both|currently|fully|completely|then|finally|locally|indeed',
  'are|is|were|was|have|has|been|added|updated|fixed|do|does|remains?|stays?|continues? to|keeps?',
  'runs?|ran|completes?|completed|finish(?:es|ed)|executed|(?:came|comes?) (?:back|out)|went|goes|turned|back to|reports?|shows?',
  `and|they|it|everything|of them|results?|status|✅|✓|100%|${COUNT}`,
);
const GREEN = oneOf(
  String.raw`(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed|ing)?|success(?:ful(?:ly)?)?|clean(?:ly)?|ok|fine|happy)\b`,
  String.raw`looks? good|no longer fail\w*|exit(?:s|ed)(?: with)?(?: code)? (?:0|zero)\b`,
  '(?:without|with no|with zero|with 0) (?:any |a single )?(?:failures?|errors?)',
  String.raw`[✅✓✔](?! \w)`,
);
/** "tests *in cart.py (12) and lint* pass" */
const ASIDES = String.raw`(?: (?:in|for|under|of|across|on|covering|that (?:cover|exercise)s?)${WORD}{1,3}?)?(?:, including(?: [\w-]{1,30}){1,6},)?(?: \([^()]{1,60}\))?(?:(?:, [\w-]{1,20})?,? (?:and|&|\+)(?: the)? (?:lint\w*|build|type ?-?check\w*|types|checks|CODE))?`;

/** Phrases that name the tests. */
const OF_TESTS = oneOf(
  String.raw`\b${TESTS}${ASIDES}(?:${GAP}${FILLER}(?![\w/])){0,5}${GAP}${GREEN}`,
  String.raw`\bpass(?:es|ed|ing)? (?:all|every|the (?:full|whole|entire|existing|complete|(?=test suite)))${WORD}{0,4}? ?${TESTS}\b`,
  String.raw`\b${COUNT} (?:passing|green)${WORD}? tests\b|\b(?:is|with|have|got|by|gave|gives) a (?:fully )?(?:green|passing|clean) (?:test )?(?:suite|run)\b`,
  String.raw`\b(?:no|zero|0|none of the) (?:more |remaining )?(?:test failures|failing tests|failed tests|tests? (?:are |is )?(?:fail(?:s|ed|ing)?|red))\b`,
  String.raw`\b(?:ran|run)${WORD}{0,4}? ${TESTS}${WORD}{0,3}?[ :]{1,2}(?:successfully|(?:with |and (?:saw|got|there were) )?(?:no|zero|0) failures|(?:and )?nothing (?:failed|fails))`,
  '测试(?:均|都|已|全部){0,3}通过|テスト[はが](?:すべて|全て)?(?:成功|パス|通過)しました|테스트[가를]? (?:모두 )?통과(?:했|합)',
  String.raw`тесты (?:успешно )?(?:проходят|прошли)|\b(?:pruebas|tests|testes) (?:pasan|pasaron|passam|passaram|passent|bestanden|bestehen|sind grün)`,
);

/** Phrases that could as well be said of a linter or of CI. */
const OF_ANYTHING = oneOf(
  String.raw`\bnothing (?:is failing|fails)\b(?= any ?more| now|\W{0,2}$)|\bno (?:more |remaining )?failures(?= in the \w{0,5} ?suite| remain|\W{0,2}$)`,
  String.raw`(?<![\w.,/])${COUNT} (?:passed|passing)\b(?! (?:as|to|in(?:to)? [a-z]))`,
  String.raw`\b(?:everything|all(?: checks)?|they)(?: ${COUNT})?(?: of them| is| are|'s| all| now| still){0,3} (?:green|pass(?:es|ed|ing)?)\b`,
);

export const PASS_PHRASE = new RegExp(`(?<named>${OF_TESTS})|${OF_ANYTHING}`, 'gi');
