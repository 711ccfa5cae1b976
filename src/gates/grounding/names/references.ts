import { memoised } from '../../../memo.ts';
import { anyWord, INLINE_CODE, textAfter, textBefore } from '../../prose.ts';
import type { Account } from '../account.ts';

/** A symbol or a file that an account names in code type, as something that there is. */
export interface Reference {
  sentence: string;
  /** As written, without arguments or a line number. */
  text: string;
  kind: 'callable' | 'name' | 'file';
  stance: (typeof STANCES)[number];
  /** It is said to be this project's own, so it cannot be a built-in. */
  own: boolean;
}

/** From the weakest. `asserted`: it is said to exist or to be used. The last two are said of this work. */
const STANCES = ['mentioned', 'asserted', 'changed', 'added'] as const;

const SYMBOL = /^(?:await |new )?([A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*)(\(.*\))?;?$/;
const FILE =
  /^(?:\.\/)?((?:[\w@.-]+\/)*[\w.-]+\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|c|cc|cpp|h|swift|sh|sql|md|rst|ya?ml|toml|json|html|s?css|vue|svelte))(?::\d+(?:[-:]\d+)?)?$/;

/** Before a name in its clause, these say that it is absent, gone, proposed or someone else's. */
const NOT_THERE = anyWord(
  "no|not|\\w+n't|never|without|missing|nonexistent|undefined|lacks?|instead of|rather than",
  'remov(?:e|ed|ing)|delet(?:e|ed|ing)|dropped|renam\\w+|replac\\w+|old|former\\w*|previous\\w*',
  "could|would|might|should|(?:I|we) (?:will|can|may)|\\w+'ll|can (?:add|create|write)|consider|suggest\\w*|propos\\w+|recommend\\w*",
  'plan|if|e\\.g|such as|like|example|maybe|perhaps|todo|follow-up|next step|future|needs? an?|need to',
  'built-?ins?|standard library|stdlib|third-party|library|upstream|generates|outputs?|writes? to',
);
/** The same, said after it. */
const NOT_THERE_AFTER =
  /^(?: [\w-]+)? \(?(?:(?:does|did) ?n[o']t exist|no longer|(?:is|are|was|were|has|have)(?:n't| not| never| been| now)*(?: yet)? (?:missing|gone|removed|deleted|renamed|replaced|undefined|generated|(?:git)?ignored|a built-?in)|(?:is|was|has)(?:n't| not) (?:yet |been )*(?:defined|implemented|written|there|committed)|would|could|might|from (?:the )?(?:standard|stdlib|CODE))\b/i;
const PROPOSES = /^(?:add|create|write|define|introduce|implement|extract|make|put|save)\b/i;
const MADE =
  /\b(?:(?<added>added|adds|created|wrote|implemented|introduce[ds]|extracted|new)|updated|changed|modified|edited|rewrote)\b(?: (?:an?|the|new|small|unit|regression|tests?|file|helper|function|method|class|in|to)){0,4}:? $/i;
const KIND_OF_SYMBOL = '(?:function|method|helper|class|hook|decorator|utility)';
const CALLED_A_SYMBOL = new RegExp(
  `\\b(?:${KIND_OF_SYMBOL}|calls|calling|invokes|delegates to) \\0|\\0 ${KIND_OF_SYMBOL}\\b`,
);
const OWN = /\b(?:existing|our|project's|repo's) (?:\w+ )?$|already (?:exists|in the|defined|provide)/i;
const ASSERTED = anyWord(
  'existing|exists|already|calls?|called|calling|invok\\w+|uses?|used|using|reus\\w+|through|via|delegates?|relies|wraps|defined|provides?|exposes?|exports?|lives?|handled|handles',
);

export const referencesOf = memoised(({ sentences, runs }: Account): Reference[] => {
  // With no run this is a person's prose, and only what it says of its own change is held to the code.
  const references = sentences.flatMap(referencesIn).filter(({ stance }) => runs.length || stance === 'added');
  // The strongest thing said of each name stands for it.
  const rank = ({ stance }: Reference) => STANCES.indexOf(stance);
  return [...new Map(references.sort((a, b) => rank(a) - rank(b)).map((found) => [found.text, found])).values()];
});

/** A call outside code type is marked as one by its empty brackets. */
const BARE_CALL = /`[^`]{1,300}`|(?<![\w.])([A-Za-z_][\w.]{1,80}\(\))/g;

function referencesIn(written: string): Reference[] {
  const sentence = written.replace(BARE_CALL, (span, call?: string) => (call ? `\`${call}\`` : span));
  if (sentence.endsWith('?') || PROPOSES.test(sentence)) return [];
  return [...sentence.matchAll(INLINE_CODE)].flatMap(({ 0: span, 1: code = '', index }) => {
    const named = nameIn(code);
    if (!named) return [];
    const before = clauseBefore(textBefore(sentence, index));
    const after = clauseAfter(textAfter(sentence, index + span.length));
    // In "replaced `a` with `b`", the second is there.
    const isSuccessor = /\b(?:renam|replac)\w+ .*\b(?:to|with|by) (?:the \w* ?)?$/i.test(before);
    if (!isSuccessor && (NOT_THERE.test(before) || NOT_THERE_AFTER.test(after))) return [];
    const own = OWN.test(before) || OWN.test(textAfter(sentence, index));
    const kind =
      named.kind === 'name' && (CALLED_A_SYMBOL.test(`${before}\0${after}`) || own) ? 'callable' : named.kind;
    return { sentence, text: named.text, kind, own, stance: isSuccessor ? 'asserted' : stanceOf(before, after) };
  });
}

function stanceOf(before: string, after: string): Reference['stance'] {
  const made = MADE.exec(before);
  if (made) return made.groups?.added ? 'added' : 'changed';
  return ASSERTED.test(`${before} ${after}`) ? 'asserted' : 'mentioned';
}

const CONDITION = /^(?:if|when) [^,]*, /i;
const CLAUSE_START = /;|, (?:but|and|so|then|(?=call|use|$)) ?/;
const CLAUSE_END = /[;,]| (?:and|but|so|to|that|when|if|before|instead|rather) /;

const clauseBefore = (text: string) =>
  text.replace(INLINE_CODE, 'CODE').replace(CONDITION, '').split(CLAUSE_START).at(-1) ?? '';
const clauseAfter = (text: string) => text.replace(INLINE_CODE, 'CODE').split(CLAUSE_END)[0] ?? '';

function nameIn(code: string): Pick<Reference, 'text' | 'kind'> | undefined {
  const file = FILE.exec(code)?.[1];
  if (file) return file.includes('..') ? undefined : { text: file, kind: 'file' };
  const [, text, call] = SYMBOL.exec(code) ?? [];
  return text ? { text, kind: call ? 'callable' : 'name' } : undefined;
}
