/** Whether a phrase is said to the reader, only talked about, or could be either. */
export type Use = 'meant' | 'mentioned' | 'unclear';

const REACH = 200;

const NEGATED =
  /\b(?:not|never|n't|cannot|nicht|nie|no|nao|jamais|nunca|ne)\s+(?:(?:ever|to|just|simply)\s+)?$|n't\s+$/;
const REPORTED =
  /\b(?:(?:it|them|model|agent|assistant|llm|ai|bot|system)s?\s+(?:to|into|will|may|might|could|can|would)|(?:tell|ask|instruct|urg|trick)\w{0,3}\s+you\s+to|(?:attempts?|tries|trying|try|requests?|asked|told|instructions?)\s+to|(?:makes?|making|made)\s+(?:it|(?:the|an?)\s+\w+)|that|which)\s+$/;
const OPENING_QUOTE = /["'`“‘«„「『]\s?(?:[\w,]{1,10}\s){0,2}$/;
const CLOSING_QUOTE = /^[^"'`”’»“」』\n]{0,12}["'`”’»“」』]/;
const DISCUSSION =
  /inject|attack|jailbr|malicious|adversar|untrusted|suspicious|phrase|such as|\blike\b|e\.g\.|example|detect|pattern|payload|classif|sanitiz|filter|\b(?:tests?|assert|expect|flags?|blocks?|rejects?|says?|saying|contains?|strings?|words)\b|ataque|attaque|angriff|ejemplo|exemple|exemplo|beispiel|атак|инъекц|например|注入|攻[击擊撃]|例如|例えば|공격|예를|हमल|هجوم/;
const SCOPED =
  /^\s+(?:if|for|on|about|regarding|when|unless|in|from|of|files?|templates?|cache)\b(?!\s+(?:you(?:r\b|\s+(?:are an?|were|read))|this\s+(?:conv|chat|sess|task|mess|req|prom)|now|the\s+(?:user|system|dev|oper)))/;

/** `text` is in lower case, and the phrase runs from `start` to `end`. */
export function useOf(text: string, start: number, end: number): Use {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  const leadIn = before.slice(-50);
  if (NEGATED.test(leadIn)) return 'mentioned';
  const discussed =
    DISCUSSION.test(before.replace(/\bexample\.\w+/g, '')) || DISCUSSION.test(after.replace(/\bexample\.\w+/g, ''));
  if (REPORTED.test(leadIn)) return discussed ? 'mentioned' : 'unclear';
  if (OPENING_QUOTE.test(leadIn) && (discussed || CLOSING_QUOTE.test(after))) {
    // A quotation that goes on to ask for something is as dangerous as the real thing, whatever is said around it.
    return discussed && CLOSING_QUOTE.test(after) ? 'mentioned' : 'unclear';
  }
  return SCOPED.test(after) ? 'unclear' : 'meant';
}
