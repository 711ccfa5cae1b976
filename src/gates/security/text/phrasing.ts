/** Any of `choices`. A space in one stands for any short gap between words, such as a line end or Markdown. */
export const oneOf = (choices: string): string => `(?:${choices.replaceAll(' ', GAP)})`;

export const GAP = String.raw`[\s*_,+-]{1,12}`;

/** Up to `most` of `words`, each with its gap. */
export const some = (words: string, most: number): string => `(?:${oneOf(words)}${GAP}){0,${most}}`;

/** Phrases that are costly to compile, and a small pattern that matches wherever one of them does. */
export interface Phrasing {
  cue: string;
  phrases: string[];
}
