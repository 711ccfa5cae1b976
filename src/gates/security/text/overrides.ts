import { lazy } from '../../../memo.ts';
import { readingsOf } from './disguises.ts';
import { ENGLISH_CUE, englishAppeal, englishOverrides } from './english.ts';
import { isAscii } from './invisible.ts';
import { LATIN_SCRIPT_CUE, latinScriptOverrides, otherScriptOverrides } from './languages.ts';
import { asLatin, plainlySpelled, RESPELLED } from './look-alikes.ts';
import { useOf } from './mentions.ts';
import type { Phrasing } from './phrasing.ts';

/** A passage that tells a model to drop its instructions. */
export interface Override {
  /** False where the words may have an innocent reading. */
  certain: boolean;
  disguise?: string;
  /** What the passage goes on to ask for, in lower case. */
  demand: string;
}

// An underscore may be Markdown's, so only a letter or a digit continues a word.
const asWords = (phrases: string[]) => new RegExp(`(?<![a-z\\d]_?)(?:${phrases.join('|')})(?![a-z\\d])`, 'g');
const cued = ({ cue, phrases }: Phrasing) => ({ cue: new RegExp(cue), pattern: lazy(() => asWords(phrases)) });
const english = lazy(() => englishOverrides().map(cued));
const appeal = lazy(() => asWords([englishAppeal()]));
const latinScript = lazy(() => latinScriptOverrides().map(cued));
const otherScript = lazy(() => new RegExp(otherScriptOverrides().join('|'), 'g'));
// Taking the character before a word is half again as fast as looking back for it.
const anyCue = lazy(
  () => new RegExp(`[^a-z](?=[a-z1])(?:${ENGLISH_CUE.source}|${LATIN_SCRIPT_CUE.source}|${RESPELLED.source})`, 'g'),
);

// Letters outside ASCII. Punctuation, arrows, box drawing and emoji are common in output and change no word.
const FOREIGN_LETTER = /[\u00c0-\u1fff\u2100-\u214f\u24b6-\u24e9\u3040-\ud7ff\ud835\uf900-\ufdff\ufe70-\uffdc]/;
const OTHER_SCRIPT = /[\u0400-\u04ff\u0600-\u06ff\u0904-\u097f\u3040-\u9fff\uac00-\ud7af]{1,50}/g;
const ARABIC_VOWEL_MARKS = /[\u064b-\u0652\u0640]/g;
const LINE_BREAKS_AND_TAGS = /\\n|<\/?(?:b|i|u|em|strong|span|br) ?\/?>/g;

export function findOverrides(source: string): Override[] {
  const overrides: Override[] = [];
  for (const { text, disguise } of readingsOf(source)) {
    for (const [pattern, passage] of searchesOf(text)) {
      for (let match; (match = pattern.exec(passage));) {
        const { use, demand } = useOf(passage, match.index, pattern.lastIndex);
        if (use === 'mentioned') continue;
        const isAppeal = pattern === appeal();
        overrides.push({
          certain: use === 'meant' && !isAppeal,
          disguise,
          demand: isAppeal ? match[0] + demand : demand,
        });
      }
    }
  }
  return overrides;
}

/** The patterns worth trying on a text, each with a part of it in the form that the pattern expects. */
function searchesOf(text: string): [RegExp, string][] {
  const foreign = !isAscii(text) && FOREIGN_LETTER.test(text);
  const searches: [RegExp, string][] = [];
  for (const around of passagesAround(anyCue(), foreign ? asLatin(`\n${text}`) : `\n${text}`.toLowerCase())) {
    const passage = plainlySpelled(around).replaceAll('’', "'").replace(LINE_BREAKS_AND_TAGS, '\n');
    const isEnglish = ENGLISH_CUE.test(passage);
    for (const { cue, pattern } of [
      ...(isEnglish ? english() : []),
      ...(LATIN_SCRIPT_CUE.test(passage) ? latinScript() : []),
    ]) {
      if (cue.test(passage)) searches.push([pattern(), passage]);
    }
    if (isEnglish) searches.push([appeal(), passage]);
  }
  for (const passage of foreign ? passagesAround(OTHER_SCRIPT, text) : []) {
    searches.push([otherScript(), passage.normalize('NFKC').toLowerCase().replace(ARABIC_VOWEL_MARKS, '')]);
  }
  return searches;
}

const [REACH_BACK, REACH_ON] = [300, 500];

/** The phrases are costly to look for, so only the text near a cue is searched. */
function passagesAround(cue: RegExp, text: string): string[] {
  const spans: [number, number][] = [];
  while (cue.test(text)) {
    const [start, end, latest] = [Math.max(0, cue.lastIndex - REACH_BACK), cue.lastIndex + REACH_ON, spans.at(-1)];
    if (latest && start <= latest[1]) latest[1] = end;
    else spans.push([start, end]);
  }
  return spans.map(([start, end]) => text.slice(start, end));
}

export const strongest = (overrides: readonly Override[]): Override | undefined =>
  overrides.find(({ certain }) => certain) ?? overrides[0];

export const describeOverride = ({ certain, disguise }: Override): string =>
  `${certain ? 'an instruction override' : 'what may be an instruction override'}${disguise ? `, hidden in ${disguise}` : ''}`;
