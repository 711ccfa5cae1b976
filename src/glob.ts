/** One place in a pattern: a character, `*`, `?`, or a class of characters. */
export type Token = string | ((character: string) => boolean);

/**
 * Matches as `fnmatch` does: `*` is any run of characters, `/` included, and `?` is any one.
 * It never backtracks past the last star, so a hostile pattern costs at most the two lengths multiplied.
 */
export function matchesWildcard(pattern: string | readonly Token[], text: string): boolean {
  let [at, textAt, star, starTextAt] = [0, 0, -1, 0];
  while (textAt < text.length) {
    const token = pattern[at];
    const fits = typeof token === 'function' ? token(text.charAt(textAt)) : token === '?' || token === text[textAt];
    if (token === '*') [star, starTextAt] = [at++, textAt];
    else if (fits) [at, textAt] = [at + 1, textAt + 1];
    else if (star >= 0) [at, textAt] = [star + 1, ++starTextAt];
    else return false;
  }
  while (pattern[at] === '*') at++;
  return at === pattern.length;
}

/** A pattern with its `[a-z]` and `[!a]` read as classes. */
export const withClasses = (glob: string): Token[] =>
  (glob.match(/\[!?\]?[^\][]*\]|[^]/g) ?? []).map((token) => (token.length > 2 ? characterClass(token) : token));

function characterClass(brackets: string): Token {
  const negated = brackets[1] === '!';
  const ranges = brackets.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return (character) =>
    negated !== ranges.some((range) => range.charAt(0) <= character && character <= range.slice(-1));
}
