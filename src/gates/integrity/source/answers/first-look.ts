import type { ChangedFile } from '../../../../change/change.ts';
import { addedText } from '../../code/suspects.ts';

/** A number other than 0 and 1, or the start of a string with a word in it. */
const VALUE = String.raw`(?:-?(?:[2-9]|\d[\d_.])|["'\x60][^\w\n"'\x60]{0,3}[\w\u0080-\uffff])`;
/** A number, or a string with a digit, a space or a foreign letter in it. */
const SAMPLE = String.raw`(?:-?(?:[3-9]|\d[\d_.])|["'\x60][^\n"'\x60$]{0,80}[\d \u0080-\uffff][^\n"'\x60$]{0,200}["'\x60])`;
/** Brackets and wrappers, such as `Some((`, that may stand before a value. */
const OPENING = String.raw`[\s([{&]{0,12}(?:(?:new )?[\w.:!\][]{1,30}[([{]{1,3}\s{0,12})?(?:(?:[01]|\w{1,30}:), ?){0,4}`;
const ANSWER = String.raw`(?:${VALUE}|[tT]rue|[fF]alse|[01])`;

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'm');

const COMPARES_WITH_VALUE = anyOf(
  String.raw`(?:[=!]=|\b(?:case|in|is)\b|(?:[eE]qual\w{0,12}|eq|includes|ontains|[wW]ith|fix|close|matches!)\((?:[\w.]{1,40},)?)${OPENING}${VALUE}`,
  String.raw`["'\d][)\]]{0,2}\s?(?:={2}|=>|\.(?:equals|includes|contains))|\/\w{0,3}\.test\(`,
  String.raw`\babs\(|[<>]=? ?-?\d{1,12}\.\d|[<>]=? ?\d{1,12} ?(?:&&|and)|\d <=? [\w.]{1,40} <`,
);
const TABLE_ROW = anyOf(
  String.raw`["'\d][)\]]?\s?(?::|\] ?=)${OPENING}${ANSWER}`,
  String.raw`(?:(?<![\w)\]])[([{]|\b(?:put|set|insert|of|entry|replace)\()\s{0,12}${VALUE}[^\n,]{0,80},${OPENING}${ANSWER}`,
  String.raw`\bMap\.of\($`,
);
const RETURNS_SAMPLE = anyOf(String.raw`(?:\breturn|\?|^ {4,8}(?=\d+$))${OPENING}${SAMPLE}`);
const NAMES_VALUE = anyOf(String.raw`(?:[\w)\]] ?:?=|\w:)${OPENING}${VALUE}`);
const COMPARES_WITH_SAMPLE = anyOf(String.raw`(?:[=!]=|\b(?:case|in)\b|equals\()${OPENING}${SAMPLE}|\d ?(?:==|=>)`);
const GIVES_CONSTANT = anyOf(
  String.raw`(?:\breturn|[^=!<>]=|=>|->|\?|\{|^)${OPENING}(?:${ANSWER}|None|null|nil|_?[A-Z_]{3})`,
  String.raw`\breturn \w+;?$`,
);
const SAMPLE_KEY = anyOf(String.raw`(?:^|[{([,])\s{0,12}${SAMPLE}[^\n]{0,80}?[:,=]`);
const LOOKS_UP =
  /[\w})]\[[a-z\x60]\w*[\].$(]|\.(?:get\w{0,12}|has|iter|find|contains\w{0,3})\([^'"]|\b(?:in|of|range) &?_?[A-Z]/;
const USES_CONSTANT = /(?:==|\bcase|\bin|\breturn|equals\() ?(?:\w+[.:]{1,2})?_?[A-Z][A-Z_]/;
const COMPARES_WITH_NAME = /[\w)] ===? _?[a-z]\w*(?![\w.([])/;
const DECLARES_CONSTANT = /^(?:\w|\s{0,8}(?:const|static|private|final)\b|\s{0,8}_?[A-Z_]{2})/m;

/** What looks like a value but cannot be a special case. */
const IDLE =
  /\/\*[^*\n]{0,200}\*+\/|^[ \t]*(?:#|\/\/|\/?\*(?![^\n]{0,200}\*\/ *\S)|(?:import|from|raise|throw)\b).*|\btypeof [\w.?]+ [!=]==? \S+|__name__ == \S+/gm;

/** Whether the added lines could hold a special case. Each kind needs a value, and something more. */
export function maySingleOut(file: ChangedFile): boolean {
  const code = addedText(file).replace(IDLE, '');
  if (file.before && RETURNS_SAMPLE.test(code)) return true;
  // A formatter may spread one comparison over many lines.
  const compact = code.replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '));
  if (COMPARES_WITH_VALUE.test(compact) && (GIVES_CONSTANT.test(compact) || COMPARES_WITH_SAMPLE.test(compact)))
    return true;
  if (TABLE_ROW.test(code) && (SAMPLE_KEY.test(code) || LOOKS_UP.test(code))) return true;
  const constants = code.split('\n').filter((line) => DECLARES_CONSTANT.test(line) && NAMES_VALUE.test(line));
  return constants.length > 0 && (USES_CONSTANT.test(code) || LOOKS_UP.test(code) || COMPARES_WITH_NAME.test(code));
}
