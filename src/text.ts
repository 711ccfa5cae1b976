/** "1 file", "2 files". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(count)} ${count === 1 ? noun : plural}`;

/** "120,000". `toLocaleString` would load ICU data, which costs more than most commands take. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** Cuts `text` to `length` characters, the last of them an ellipsis. */
export const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;

/** Whether `word` stands in `text` with no letter, digit or underscore beside it. */
export function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); word && at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}
