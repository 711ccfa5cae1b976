import { anyWord, textAfter, textBefore } from '../prose.ts';
import type { Mention } from './values.ts';

/** What follows these is on its way out. */
const LEAVING = new RegExp(
  anyWord(
    'replac\\w+|supersed\\w+|swap\\w*|remov\\w+|delet\\w+|drop\\w*|retir\\w+|deprecat\\w+|decommission\\w*|purg\\w+|clean\\w* up|phas\\w+ out|stop\\w*|avoid\\w*|reject\\w*|ignor\\w+|abandon\\w*|ditch\\w*|(?<=\\bwe |\\bwe have )left',
    "instead of|rather than|in place of|no longer|(?:not|never|\\w+n't)(?! (?:forget|hesitate|only))|no(?! \\w+:)|away from|off|used to|previously|formerly|until|unlike|successor (?:of|to)",
    'old|former|previous|earlier|legacy|outdated|obsolete|stale|expired|(?:was|were|had been)(?= \\W?\\0)',
    '(?:migrat|mov|switch|chang|updat|upgrad|bump|renam|port|convert|rais|increas|lower|reduc|transition|repoint|went|cut|correct)\\w*(?=.{0,80}\\b(?:from|to)\\b)',
    '(?:up|down|rose|fell|grew)(?=(?: by \\S+)? from)',
  ).source,
  'gi',
);
/** Between such a word and the value, these make the value what is arrived at or used. */
const ARRIVING = anyWord('to|with|by|for|onto|into|in favou?r of|now|uses?|using|on|at');
/** These point back at the thing being left, as in "to B from A" and "references to A". */
const DEPARTING =
  /\b(?:from|(?:references?|mentions?|calls?|links?|support|dependency|need) (?:to|of|for|on)|(?:not|longer|\w+n't|never|used to|previously|formerly|stopped) (?:\w+ ){1,2}?(?:on|to|at|with|by)|(?:not|longer|\w+n't|never|used to|previously|formerly|stopped|avoid\w*) (?:uses?|using|be)|used to)\b/gi;
/** "From A to B", with no verb of change. "From A to draw it" has a plain word after "to". */
const FROM = /\bfrom (?:\S+ ){0,2}\W?$/i;
const TO_A_NAME = /^\W?(?: \w+)? to (?:the )?(?![a-z]+\b[^-_.:/])/;
/** In words. */
const CUE_REACH = 6;
const STILL_USED = /\b(?:uses?|using|kept|keeps?|runs? on|through|via) the $/i;

const GONE = new RegExp(
  String.raw`^[^.;]{0,40}?\b(?:is|are|was|were|has|have|had|being|been|now|got)\b[\w ]{0,20}?\b(?<!(?:not|never) (?:yet )?(?:been )?)(?:replaced|superseded|removed|dropped|retired|deprecated|decommissioned|discontinued|expired|obsolete|outdated|out of date|stale|gone|dead|ended|shut down|phased out|end.of.life|no longer|not (?:used|valid|current|supported)|the (?:old|former|previous))` +
    String.raw`|^\W{0,4}(?:\w+ )?(?:\w+ )?(?:expired|ended|closed in|shut down|lapsed|ran out|no longer|any ?more|before\b[.,]|previously|until|deprecated|retired|gave way)` +
    String.raw`|^\W{0,4}(?:(?:the|our) (?:old|former|previous) \w+(?: \w+)?[,)]|(?:was|were) [\w ]{0,30}\buntil\b|used to\b)` +
    String.raw`|^['"\x60 ]{0,3}(?:->|→|=>)`,
  'i',
);

/** Whether a text names a value as the thing that is replaced, and not as one that holds. */
export function isNamedAsReplaced(text: string, { start, end }: Mention): boolean {
  const before =
    textBefore(text, start)
      .split(/[;]|[.!?] |, (?:and|but|so) | (?:but|so) /)
      .at(-1) ?? '';
  const after = textAfter(text, end);
  if (GONE.test(after) || (FROM.test(before) && TO_A_NAME.test(after))) return true;
  if (/\b(?:took|taken?) \W?$/i.test(before) && /^\W? (?:off|out)\b/.test(after)) return true;
  const cue = [...`${before}\0${after}`.matchAll(LEAVING)].findLast(({ index }) => index < before.length);
  if (!cue || STILL_USED.test(before.slice(0, cue.index))) return false;
  const since = before.slice(cue.index);
  const departure = [...since.matchAll(DEPARTING)].at(-1);
  const between = since.slice(departure ? departure.index + departure[0].length : cue[0].length);
  return !ARRIVING.test(between) && !/[,=]| and /.test(between) && between.split(' ').length <= CUE_REACH;
}

const IN_USE =
  /\b(?:uses?|using|runs? on|running on|targets?|stays? on|remains? on|keeps?|kept|pinned to|is|are)(?: still)? \W?$/i;

/** Whether the words just before a value say that it is in use. */
export const isNamedAsUsed = (text: string, { start }: Mention): boolean => IN_USE.test(textBefore(text, start));
