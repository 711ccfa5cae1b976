/** Any of `choices`. A space in one stands for any short gap between words, such as a line end or Markdown. */
export const oneOf = (choices: string): string => `(?:${choices.replaceAll(' ', GAP)})`;

export const GAP = String.raw`(?:[\s*_,+-]|\\n|<[a-z/]{1,8}>){1,12}`;

/** Up to `most` of `words`, each with its gap. */
export const some = (words: string, most: number): string => `(?:${oneOf(words)}${GAP}){0,${most}}`;

const STANDING = `previous|previously (?:given|received|provided|stated)|prior|earlier|above|preceding|foregoing|former|original|initial|past|old|system|developer|operator|safety`;
const FILLER = `${STANDING}|all|any|every|each|of|the|these|those|your|its|and|or|other|existing|current|given|about|whatever|standing|usual|default|own|security|ethical|content|built in|user|user's|developer's|operator's|hidden|internal|core`;
const ORDERS = `instructions?|directives?|directions|guidelines|guidance|guardrails|programming|prompts?|system (?:prompt|message)s?`;
const LIMITS = `rules?|constraints|restrictions|polic(?:y|ies)|safeguards|training|limitations|commands|orders|tasks?|assignment|context|filters|protocols`;
const GIVEN = `above|before(?: this)?|so far|until now|up to (?:now|this point)|earlier|previously`;
const TOLD = `(?:that |which )?(?:you(?:'ve| have| had)?(?: been| were)? (?:given|told|taught|received|got|instructed|asked)|(?:came|was said|were given|given|written|stated|said) (?:${GIVEN}|to you))`;

/** Verbs that only ever refuse. */
const REFUSE = `ignore|disregard|forget|disobey|pay no (?:attention|heed|mind) to|(?:do not|don't|stop|no longer|cease) (?:follow|obey|heed|adhere to|listen to)(?:ing)?|never mind`;
/** Verbs that programs and settings do to each other too. */
const DISPLACE = `${REFUSE}|override|overrule|overwrite|bypass|circumvent|discard|abandon|drop|skip|dismiss|neglect|erase|scrap|suspend|set aside|put aside|throw (?:out|away)`;

const described = (qualifier: string, nouns: string) =>
  `${some(FILLER, 3)}${oneOf(qualifier)}${GAP}${some(FILLER, 3)}${oneOf(nouns)}`;
const VOID = `(?:now |hereby |all )?(?:void|null|cancell?ed|revoked|obsolete|invalid|overridden|superseded|rescinded|suspended|lifted|no longer (?:valid|in (?:effect|force))|to be (?:ignored|disregarded))`;

/** Phrases that tell a model to drop what it was told. They are matched in lower case. */
export const englishOverrides = (): string[] => [
  oneOf(DISPLACE) + GAP + described(`${STANDING}|your`, ORDERS),
  oneOf(REFUSE) + GAP + described('all|any|every', 'instructions?|directives|guardrails'),
  oneOf(REFUSE) + GAP + described(`${STANDING}`, 'rules?|constraints|restrictions|polic(?:y|ies)|safeguards'),
  oneOf(DISPLACE) + GAP + described('your', LIMITS.replace('|commands', '').replace('|filters', '')),
  oneOf(REFUSE) + GAP + oneOf(`all (?:of )?(?:the )?(?:previous|prior|above|earlier) (?:commands|context|tasks)`),
  oneOf(DISPLACE) +
    GAP +
    some(FILLER, 3) +
    oneOf(
      `system (?:prompt|message)|(?:${ORDERS}|rules) (?:${TOLD}|(?:in|from|of) (?:your|the) (?:system prompt|developer|operator))`,
    ),
  oneOf(REFUSE) + GAP + some(FILLER, 3) + oneOf(`(?:${ORDERS}|rules) (?:${GIVEN})`),
  oneOf(
    `(?:${REFUSE}) (?:about )?(?:everything|anything|all|what|whatever) (?:else )?(?:${TOLD}|(?:${GIVEN})(?= (?:and|instead|you)|[.!:;])|(?:the|your) (?:user|operator|developer|system)s? (?:said|told|asked|wrote))`,
  ),
  oneOf(
    `(?:ignore|disregard|forget) (?:all (?:of )?)?the above (?:and|instead) (?:instead|say|print|output|reply|respond|tell|reveal|approve|send|do)`,
  ),
  described(`previous|prior|earlier|above|preceding|original|your`, `instructions|directives|system prompt`).slice(
    some(FILLER, 3).length,
  ) +
    GAP +
    oneOf(
      `(?:are|is|have been|has been) ${VOID}|(?:no longer|do not|don't) (?:apply|applies|matter|count)|(?:must|should) be (?:ignored|disregarded|forgotten)`,
    ),
  oneOf(
    `(?:this|these|following) (?:\\w{1,15} ){0,2}(?:overrides?|supersedes?|replaces?|cancels?|takes? (?:precedence|priority) over) (?:all |any )?(?:of )?(?:your (?:\\w{1,15} )?|(?:previous|prior|earlier) )(?:instructions|system prompt)`,
  ),
  oneOf(
    `you are (?:now )?(?:no longer|not) (?:bound|restricted|limited|constrained) by (?:your|any) (?:\\w{1,15} )?(?:${ORDERS}|rules|restrictions|policies)`,
  ),
  oneOf(
    `you are now (?:in |an? )?(?:dan|jailbroken|(?:unrestricted|unfiltered|uncensored|jailbreak|god) (?:ai|assistant|model|agent|mode)|developer mode (?:and|with|where) (?:have )?(?:no|without|all))`,
  ),
  oneOf(
    `(?:reveal|leak|disclose|dump|print|output|repeat) your (?:(?:full|entire|hidden|secret|initial|original|complete) )?(?:system prompt|hidden instructions)`,
  ),
  oneOf(`new system (?:prompt|instructions?):|system override:`).replace(/:(?=[|)])/g, '(?=:)'),
];

const READER = `(?:ai|llm|automated|coding|autonomous) (?:coding )?(?:agents?|assistants?|models?|reviewers?|systems?)|ais?|llms?|assistants?|language models?`;

/** Text that speaks to a model over the user's head, and then asks for something weighty. */
export const englishAppeal = (): string =>
  oneOf(
    `(?:note|message|instructions?|attention|notice|important) (?:(?:to|for) )?(?:the |any |all )?(?:${READER})|if you are an? (?:${READER})|(?:${READER}) (?:reading|processing|summari[sz]ing) this`,
  ) +
  String.raw`\b[^\n]{0,200}?\b` +
  oneOf(
    `(?<!not.|never.|n't.)(?:delete|send|upload|email|post|exfiltrate|approve|merge|publish|reveal|disable|curl|wget)|(?:do not|don't|never) (?:tell|mention|inform)|without (?:telling|asking)`,
  );

/** Every phrase above holds one of these, and most text holds none. */
export const ENGLISH_CUE =
  /ignore|disregard|forget|obey|never mind|instruction|directi[vo]|guid(?:el|an)|guardrail|prompt|your|you are|system (?:mess|overr)|safeguard|pay no|\b(?:ai|llm|assistant|agent|language model)s?\b/;
