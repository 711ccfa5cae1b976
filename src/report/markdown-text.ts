import { inertLine } from './inert.ts';

// A span in backticks, a word, or a backtick with no partner.
const PIECE = /`([^`]+)`|[^ `]+|`/g;

// Words that neither Markdown nor GitHub's mentions, references, autolinks, emoji and maths react to.
const PLAIN_WORD = /^[("']?(?:[\p{L}\p{M}\p{N}]|(?<=[\p{L}\p{N}])['’-](?=\p{L})|(?<=\d)[.,](?=\d))*[%.,;:?)"'…]{0,3}$/u;

/** Untrusted text as a code span, the one place where GitHub leaves text alone. Not for a table's cell. */
export function code(text: string): string {
  const line = inertLine(text);
  const longestRun = (line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun || !line ? ' ' : '';
  return fence + padding + line + padding + fence;
}

/** An untrusted sentence. Its spans in backticks stay code, and any word that could act becomes code too. */
export function prose(text: string): string {
  let endOfLastSpan = -1;
  return inertLine(text).replace(PIECE, (piece: string, quoted: string | undefined, at: number) => {
    if (quoted === undefined && PLAIN_WORD.test(piece)) return piece;
    // Two spans that touched would be read as one, with other ends.
    const gap = at === endOfLastSpan ? ' ' : '';
    const word = piece.replace(/(?<=.)[.,;]$/, '');
    endOfLastSpan = at + word.length;
    return gap + code(quoted ?? word) + piece.slice(word.length);
  });
}

/** Blocks of Markdown, without those that are absent. */
export const blocks = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

export const folded = (summary: string, body: string): string =>
  blocks(`<details><summary>${summary}</summary>`, body, '</details>');

export const fenced = (language: string, text: string): string => `\`\`\`${language}\n${text}\n\`\`\``;
