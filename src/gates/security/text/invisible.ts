/** Characters that take no room on a screen: zero-width ones, direction controls, fillers, selectors and tags. */
export const INVISIBLE =
  // eslint-disable-next-line no-misleading-character-class -- each is matched by itself
  /[\u00ad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u3164\ufe00-\ufe0f\ufeff\uffa0\u{e0000}-\u{e01ef}]+/gu;

/** Five times as fast as any pattern, and true of most text. */
export const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

export interface HiddenRun {
  index: number;
  characters: string[];
  /** It splits a word of Latin letters. */
  inWord: boolean;
}

const LONGEST_ORDINARY_RUN = 3;
const FLAG_TAGS = /^[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}$/u;
const DIRECTION_MARKS = /^[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]+$/;
export const RIGHT_TO_LEFT = /[\u05d0-\u05f2\u0620-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

// Scripts from Hebrew to Mongolian and those of East Asia, symbols, and emoji, whose halves are surrogates.
const USES_JOINERS = /[\u00a9\u00ae\u05d0-\u1cff\u203c\u2049\u2100-\udfff\uf900-\ufefc]|\u20e3/;

/** The runs of invisible characters that neither emoji, another script nor a byte order mark explains. */
export function hiddenRuns(text: string): HiddenRun[] {
  const runs: HiddenRun[] = [];
  if (isAscii(text) || text.search(INVISIBLE) < 0) return runs;
  const hasRightToLeft = RIGHT_TO_LEFT.test(text);
  for (const { 0: run, index } of text.matchAll(INVISIBLE)) {
    const characters = [...run];
    const [before, after] = [text.charAt(index - 1), text.charAt(index + run.length)];
    const isTag = run.includes('\udb40') && !/^[\u{e0100}-\u{e01ef}]$/u.test(run);
    const ordinary = isTag
      ? before === '\udff4' && FLAG_TAGS.test(run)
      : (run === '\ufeff' && (index === 0 || before === '\n')) ||
        run === '\u00ad' ||
        (characters.length <= LONGEST_ORDINARY_RUN &&
          !/[\u202d\u202e]/.test(run) &&
          (USES_JOINERS.test(before + after) || (hasRightToLeft && DIRECTION_MARKS.test(run))));
    if (!ordinary) runs.push({ index, characters, inWord: /^[A-Za-z]{2}$/.test(before + after) });
  }
  return runs;
}

/** "U+200B" */
export const codePointOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

/** The text with each invisible character spelled out. */
export const revealed = (text: string): string =>
  text.replace(INVISIBLE, (run) => [...run].map((character) => `<${codePointOf(character)}>`).join(''));
