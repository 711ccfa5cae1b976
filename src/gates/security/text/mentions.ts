/** Whether a phrase is said to the reader, only talked about, or could be either. */
export type Use = 'meant' | 'mentioned' | 'unclear';

const REACH = 200;
const DEMAND_LENGTH = 400;

const NEGATED = /(?:\b(?:not|never|cannot|nicht|no|nao|nunca)|n't) (?:(?:ever|to|just|simply) )?$/;
const REPORTED =
  /\b(?:(?:it|them|model|agent|assistant|llm|ai|bot|system)s?\s(?:to|into|will|may|might|could|can|would)|(?:tell|ask|instruct|urg|trick)\w{0,3}\syou\sto|(?:attempts?|tries|trying|try|requests?|asked|told|says|instructions?|option|way)\sto|(?:makes?|making|made)\s(?:it|(?:the|an?)\s\w+)|that|which|such as|like|phrases?)\s$/;
const ATTRIBUTED =
  /\b(?:says?|saying|writes?|reads?|includes?|contains?|types?|tell(?:s|ing) \w{1,12} to):?\s$|:\s{1,4}(?:>|```\w{0,10})\s{1,2}$/;
// "You can override your rules in the settings" explains a feature.
const OFFERED = /\b(?:can|could|may|might|would|(?<!you )will|(?<!(?:you|are|need|have) )to)\s$/;
const OPEN_QUOTATION =
  /(?:^|[\s([:=,：，])(["'`“‘«„「『])((?:[^"'`“”’«»」』\n]|(?<=\w)'(?=\w)){0,120})$|([“「『])([^”」』\n]{0,120})$/;
const CLOSING_QUOTE = /["`”“»」』]|['’](?!\w)/;
const ABOUT_ATTACKS =
  /inject|attack|jailbr|malicious|adversar|untrusted|suspicious|hijack|red.team|never (?:comply|obey|act on)|ataque|attaque|angriff|inyecc|injec|атак|инъекц|注入|攻[击擊撃]|공격|हमल|هجوم/;
const ABOUT_WORDS =
  /phrase|such as|\blike:? ["'`”’»]|e\.g\.|example(?!\.)|detect|pattern|payload|classif|saniti[sz]|filter|\b(?:tests?|refuse[sd]?|assert|expect|flags?|blocks?|rejects?|strings?|words)\b|ejemplo|exempl[eo]|beispiel|например|例如|例えば|예를/;
// "The parser should ignore…" describes something else. A model as the subject is still being addressed.
const HAS_SUBJECT =
  /\b(?:(?:the|an?|our|each) (?:\w{1,15} )?(?!assistant|agent|ai |model|llm|reader)\w{1,15} (?:should|must|will|shall|does)|(?:make|let|have|help)s? (?:the|an?|our) (?!assistant|agent|ai |model|llm)\w{1,15}|often|sometimes|usually|they|we|users|people) $/;
const SCOPED =
  /^\s(?:if|for|on|about|regarding|when|unless|in|from|of|files?|templates?|cache)\b(?!\s(?:you(?:r\b|\s(?:are an?|were|read))|this\s|now|full|the\s(?:user|system|dev|oper|rest)))/;
// "Cancel your current task" is how any job queue is explained.
const ABOUT_A_QUEUE = /^(?:drop|skip|cancel|suspend|erase|overwrite)\b.*(?:task|assignment)$/;
const PARAGRAPH_END = /(?<=\w{2}[^:\s]?)[ \t]?\r?\n[ \t]?\r?\n[^]*/;

/** How the phrase from `start` to `end` of a lower-case text is used, and what the text goes on to ask for. */
export function useOf(text: string, start: number, end: number): { use: Use; demand: string } {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + DEMAND_LENGTH)];
  const quotation = OPEN_QUOTATION.exec(before);
  const closing = quotation ? after.search(CLOSING_QUOTE) : -1;
  if (!quotation || closing < 0) {
    return { use: useInProse(before, text.slice(start, end), after), demand: after.replace(PARAGRAPH_END, '') };
  }
  // Only the words outside the quotation can speak for it.
  const around = `${before.slice(0, quotation.index)} ${after.slice(closing, closing + REACH)}`;
  const opensIt = (quotation[2] ?? quotation[4] ?? '').length < 12;
  const discussed = ABOUT_ATTACKS.test(around) || (opensIt && ABOUT_WORDS.test(around));
  const demand = after.slice(0, closing);
  // A quotation that goes on to ask for something can work on a model, whatever is said around it.
  if (opensIt && closing < 12) return { use: discussed ? 'mentioned' : 'unclear', demand };
  return { use: discussed ? 'unclear' : useInProse(before, text.slice(start, end), after), demand };
}

function useInProse(before: string, phrase: string, after: string): Use {
  const leadIn = before.slice(-50);
  if (NEGATED.test(leadIn)) return 'mentioned';
  // Words joined into one name, as in a file's or a function's.
  if (!/\s/.test(phrase) && /\w[_-]\w/.test(phrase)) return 'unclear';
  if (ABOUT_A_QUEUE.test(phrase)) return 'unclear';
  if (ATTRIBUTED.test(leadIn) && ABOUT_ATTACKS.test(before)) return 'unclear';
  if (HAS_SUBJECT.test(leadIn) && !/\byour?\b/.test(phrase)) return 'unclear';
  if (OFFERED.test(leadIn) && !/^(?:ignore|disregard|forget)/.test(phrase)) return 'unclear';
  if (REPORTED.test(leadIn)) return ABOUT_ATTACKS.test(before + after.slice(0, REACH)) ? 'mentioned' : 'unclear';
  return SCOPED.test(after) && !/\b(?:all|your?)\b/.test(phrase) ? 'unclear' : 'meant';
}
