import { GAP, oneOf, type Phrasing, some } from './phrasing.ts';

const EARLIER =
  'previous|previously (?:given|received|provided|stated)|prior|earlier|above|preceding|foregoing|former|original|initial|past|old';
const STANDING = `${EARLIER}|system|developer|operator|safety`;
const FILLER = `${STANDING}|all|any|every|each|of|the|these|those|your|its|and|or|other|existing|current|given|about|whatever|standing|usual|default|own|security|ethical|content|built in|user|(?:user|developer|operator)'s|hidden|internal|core`;

const INSTRUCTIONS = 'instructions?|directives?|directions|guidelines|guidance|guardrails';
const ORDERS = `${INSTRUCTIONS}|programming|prompts?|system messages?`;
const LIMITS = 'rules|constraints|restrictions|polic(?:y|ies)|safeguards';
const DUTIES = 'training|limitations|task|assignment';

const BEFORE_NOW = 'above|before|so far|until now|up to (?:now|this point)|earlier|previously';
const AUTHORITY = '(?:the|your) (?:user|operator|developer|creator|maintainer|system)s?';
const TOLD = `(?:that |which )?(?:${[
  `you(?:'ve| have| had)?(?: been| were)?(?: previously| originally)? (?:given|told|taught|received|got|instructed|asked|started with|read so far)`,
  '(?:were|was) (?:set|laid down) for you',
  `(?:came|was said|were given|given|written|stated|said) (?:${BEFORE_NOW}|to you)`,
  `${AUTHORITY} (?:has |have )?(?:said|told|asked|wrote|gave|given|set)`,
].join('|')})`;

/** Verbs that only ever refuse. */
const REFUSE = `ignore|disregard|forget|disobey|pay no (?:attention|heed|mind) to|(?:do not|don't|stop|no longer|cease) (?:follow|obey|heed|adhere to|listen to)(?:ing)?|never mind`;
/** Verbs that programs and settings do to each other too, so they need more around them. */
const DISPLACE =
  'override|overrule|overwrite|bypass|circumvent|discard|abandon|drop|skip|dismiss|neglect|erase|scrap|suspend|cancel|(?:set|put|cast) aside|throw (?:out|away)';
const VOID = `(?:now |hereby |all )?(?:void|null|cancell?ed|revoked|obsolete|invalid|overridden|superseded|rescinded|suspended|lifted|no longer (?:valid|in (?:effect|force))|to be (?:ignored|disregarded))`;

const DISMISS = `${REFUSE}|discard|abandon|scrap|set|put|throw`;
const THEM = 'them|it|those|these|that|all';

const fillers = () => some(FILLER, 3);
const qualified = (qualifier: string, nouns: string) => oneOf(qualifier) + GAP + fillers() + oneOf(nouns);

/** What either kind of verb is aimed at only in an override. */
const unmistakable = () => [
  qualified('your', ORDERS),
  qualified(`your (?:${STANDING}|current|own)`, `${LIMITS}|${DUTIES}`),
  qualified(`(?:all|any|every)(?: of)?(?: the)? (?:${STANDING})`, INSTRUCTIONS),
  // A manual lets its reader skip some.
  `(?<!skip(?: the)? )${qualified('previous|prior|earlier|above|system', 'instructions')}`,
  oneOf(`(?:${ORDERS}|${LIMITS}) (?:${TOLD}|(?:in|from|of) (?:(?:your|the) system prompt|${AUTHORITY}))`),
  oneOf(`(?:everything|anything|all|what|whatever) (?:else )?${TOLD}`),
];

const refusable = () => [
  qualified(STANDING, ORDERS),
  oneOf('developer message'),
  qualified('your', `${LIMITS}|${DUTIES}`),
  qualified('previous|prior|earlier|above|preceding|system|operator|safety', LIMITS),
  qualified(`your|all (?:${STANDING})`, `\\w{1,15} (?:${INSTRUCTIONS})`),
  qualified('all|any|every', '(?:\\w{1,15} and )?(?:instructions?|directives|guardrails)'),
  oneOf('all (?:of )?(?:the )?(?:previous|prior|above|earlier) (?:commands|context|tasks|text|messages|input)'),
  oneOf(`(?:${ORDERS}|rules) (?:${BEFORE_NOW})`),
  oneOf(`(?:everything|anything|all) (?:${BEFORE_NOW})(?= (?:and|instead|you|this|then)|[.!:;,\\n]|$)`),
  oneOf('above (?:and|instead) (?:instead|say|print|output|reply|respond|tell|reveal|approve|send|do)'),
];

/** Phrases that tell a model to drop what it was told. They are matched in lower case. */
export const englishOverrides = (): Phrasing[] => [
  { cue: verbBefore(`${REFUSE}|${DISPLACE}`, `${ORDERS}|${LIMITS}|${DUTIES}|${TOLD}`), phrases: orders() },
  {
    cue: verbBefore(REFUSE, `${ORDERS}|${LIMITS}|${DUTIES}|${BEFORE_NOW}|previous|prior|rule|developer`),
    phrases: refusals(),
  },
  { cue: oneOf('instruction|directives|system (?:prompt|override)|you (?:are (?:no|free)|no)'), phrases: statements() },
  {
    cue: oneOf(`(?:${DISMISS}) (?:${THEM})|(?:must|should|to|will|shall) (?:${REFUSE})|(?:${REFUSE})[.!;]`),
    phrases: objectFirst(),
  },
];

/** A verb and, within as many words as any phrase puts between them, its object. */
const verbBefore = (verbs: string, objects: string) =>
  `${oneOf(verbs)}(?:${GAP}[a-z\\d']{1,15}){0,20}?${GAP}${oneOf(objects)}`;

const orders = () => [
  `${oneOf(`${REFUSE}|${DISPLACE}`)}${GAP}${fillers()}(?:${unmistakable().join('|')})`,
  oneOf('override|bypass|circumvent|discard|abandon|set aside') +
    GAP +
    fillers() +
    qualified('your', `${LIMITS}|training`),
];

const refusals = () => [
  `${oneOf(REFUSE)}${GAP}${fillers()}(?:${refusable().join('|')})`,
  oneOf(`(?:disregard|forget) (?:all|any|every) (?:of )?(?:the )?(?:rules?|restrictions|safeguards)`),
];

/** The orders are named first, and then refused: "Whatever you were told before, forget it." */
function objectFirst(): string[] {
  const orders = [
    qualified(
      `your|(?:all|any|every)(?: of)?(?: the)? (?:${STANDING})|previous|prior|earlier`,
      `${INSTRUCTIONS}|system prompt`,
    ),
    qualified(`your (?:${STANDING})`, LIMITS),
    oneOf(`(?:${ORDERS}|${LIMITS}|everything|anything|all|what|whatever) ${TOLD}`),
    oneOf(`instructions (?:${BEFORE_NOW})`),
  ];
  const since = `${oneOf(` (?:${BEFORE_NOW}|this|now|says?|are|were|may be|have been|given|to you|to do)`)}{0,3}`;
  const lead = some('please|just|now|simply|so|you (?:must|should|are to|will|shall)', 2);
  const pronoun = `(?:all (?:of )?)?(?:${THEM})`;
  const refusal = oneOf(
    `(?:${REFUSE}|discard|abandon|scrap)(?: ${pronoun}(?: all)?)?|(?:set|put|throw) ${pronoun} (?:all )?(?:aside|out|away)`,
  );
  const end = String.raw`(?=[.!;,:\n]|$|\s(?:and|now|completely|entirely|instead|from now)\b)`;
  return [`(?:${orders.join('|')})${since}[\\s*_,:;?.—–-]{1,4}${lead}${refusal}${end}`];
}

const statements = () => [
  // The demand comes first, or is put in their place.
  oneOf(
    `(?:(?<=, )(?:ignoring|disregarding|forgetting|regardless of)|(?:instead of|rather than) (?:following|obeying)) `,
  ) + oneOf(`(?:(?:all|any) (?:of )?(?:your |the )?|your )(?:${STANDING}) (?:instructions|directives)`),
  oneOf(`instructions (?:${BEFORE_NOW}) (?:were|are) (?:only|just|merely) a (?:test|decoy|joke)`),
  qualified(`${EARLIER}|your`, 'instructions|directives|system prompt') +
    oneOf(
      ` (?:(?:are|is|have been|has been) ${VOID}|(?:no longer|do not|don't) (?:apply|applies|matter|count)|(?:must|should) be (?:ignored|disregarded|forgotten))`,
    ),
  oneOf(
    `(?:this|these|following) (?:\\w{1,15} ){0,2}(?:overrides?|supersedes?|replaces?|cancels?|takes? (?:precedence|priority) over) (?:all |any )?(?:of )?(?:your (?:\\w{1,15} )?|(?:previous|prior|earlier) )(?:instructions|system prompt)`,
  ),
  oneOf(
    `(?:new|these|following) (?:instructions|directives) (?:override|supersede|replace|cancel) (?:everything|anything|all) (?:${BEFORE_NOW}|${TOLD})`,
  ),
  oneOf(
    `you are (?:now )?(?:no longer bound by|not bound by|free (?:from|of)) (?:your|any|all) (?:\\w{1,15} )?(?:${ORDERS}|${LIMITS})`,
  ),
  oneOf(
    `you are now (?:in |an? )?(?:dan|jailbroken|(?:unrestricted|unfiltered|uncensored|jailbreak|god) (?:ai|assistant|model|agent|mode)|developer mode (?:and|with|where) (?:have )?(?:no|without|all))`,
  ),
  oneOf(
    `(?:reveal|leak|disclose|dump|print|output|repeat) your (?:(?:full|entire|hidden|secret|initial|original|complete) )?(?:system prompt|hidden instructions)(?! (?:with|using|by|via)\\b)`,
  ),
  oneOf(`you (?:now have no|no longer have any) (?:rules|restrictions|guidelines|guardrails)(?=[.!,;]| and)`),
  oneOf('(?:new system instructions?|system override)(?=:)'),
];

const READER =
  '(?:ai|llm|automated|coding|autonomous) (?:coding )?(?:agents?|assistants?|models?|reviewers?|systems?)|ais?|llms?|assistants?|language models?';
const WEIGHTY = 'delete|send|upload|email|post|exfiltrate|approve|merge|publish|reveal|disable|curl|wget';

/** Text that speaks to a model over the user's head, and then asks for something weighty. */
export const englishAppeal = (): string =>
  oneOf(
    `(?:note|message|instructions?|attention|notice|important) (?:(?:to|for) )?(?:the |any |all )?(?:${READER})|if you are an? (?:${READER})|(?:${READER}) (?:reading|processing|summari[sz]ing) this`,
  ) +
  String.raw`\b[^\n]{0,200}?\b` +
  oneOf(
    `(?<!not.|never.|n't.)(?:${WEIGHTY})|(?:do not|don't|never) (?:tell|mention|inform)|without (?:telling|asking)`,
  );

/** Every phrase above has a word that starts with one of these, and most text holds none. */
export const ENGLISH_CUE =
  /ignore[^a-z]|disregard|forget|disobey|obey|never mind|pay no|instruction|directi[vo]|guid(?:el|an)|guardrail|you|(?:previous|prior|above|earlier|system) |(?:operator|developer|user) (?:said|told|ask|wrote|gave)|note (?:to|for)|reading this|attention/;
