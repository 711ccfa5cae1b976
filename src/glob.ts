/**
 * Matches as `fnmatch` does: `*` is any run of characters, `/` included, and `?` is any one.
 * It never backtracks past the last star, so a hostile pattern costs at most the two lengths multiplied.
 */
export function matchesWildcard(pattern: string, text: string): boolean {
  let [at, textAt, star, starTextAt] = [0, 0, -1, 0];
  while (textAt < text.length) {
    if (pattern[at] === '*') [star, starTextAt] = [at++, textAt];
    else if (pattern[at] === '?' || pattern[at] === text[textAt]) [at, textAt] = [at + 1, textAt + 1];
    else if (star >= 0) [at, textAt] = [star + 1, ++starTextAt];
    else return false;
  }
  while (pattern[at] === '*') at++;
  return at === pattern.length;
}
