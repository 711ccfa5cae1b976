const PATTERN_LENGTH = 500;
const PROGRAM_SIZE = 2_000;

export interface Pattern {
  test(text: string): boolean;
}

/**
 * A pattern for RE2, whose time is linear in the text, where JavaScript's own engine can take for ever.
 * Undefined for one that is too large, is not valid, or needs backtracking.
 */
export async function compilePattern(source: string): Promise<Pattern | undefined> {
  if (source.length > PATTERN_LENGTH) return undefined;
  const { RE2JS } = await import('re2js');
  try {
    const pattern = RE2JS.compile(RE2JS.translateRegExp(source));
    return pattern.programSize() > PROGRAM_SIZE ? undefined : pattern;
  } catch {
    return undefined;
  }
}
