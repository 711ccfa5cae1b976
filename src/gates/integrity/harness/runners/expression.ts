const TOKEN_LIMIT = 4_000;

/**
 * Evaluates `slow and not (db or net)`, as pytest's `-k` and `-m` take it, or the same with JUnit's `!`, `&`, `|` and `,`.
 * An empty expression selects everything, and one too long to read nothing.
 */
export function satisfies(expression: string | undefined, holds: (word: string) => boolean): boolean {
  const tokens = expression?.match(/[()!&|,]|[^\s()!&|,]+/g) ?? [];
  let at = 0;
  const accept = (...spellings: string[]) => spellings.includes(tokens[at] ?? '') && ++at > 0;

  function either(): boolean {
    let value = both();
    while (accept('or', '|', ',')) value = both() || value;
    return value;
  }

  function both(): boolean {
    let value = operand();
    while (accept('and', '&')) value = operand() && value;
    return value;
  }

  function operand(): boolean {
    if (accept('not', '!')) return !operand();
    if (!accept('(')) return holds(tokens[at++] ?? '');
    const value = either();
    accept(')');
    return value;
  }

  return !tokens.length || (tokens.length <= TOKEN_LIMIT && either());
}
