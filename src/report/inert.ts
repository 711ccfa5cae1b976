// Control characters, and the invisible ones that reorder or hide text. Joiners stay: scripts and emoji need them.
const UNPRINTABLE = /(?![\t\u200c\u200d])[\p{Cc}\p{Cf}\u2028\u2029]/gu;

/** Spells out the characters that a reader could not see, line breaks included. */
export const visible = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/**
 * Untrusted text as one line that neither a terminal nor the Actions runner acts on.
 * The runner reads `::command::` at the start of a line, and `##[command]` anywhere in it.
 */
export const inertLine = (text: string): string =>
  visible(text)
    .replaceAll('##[', '## [')
    .replace(/^(\s*)::/, '$1: :');
