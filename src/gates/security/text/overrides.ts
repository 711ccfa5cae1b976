import { lazy } from '../../../memo.ts';
import { asLatin, readingsOf } from './disguises.ts';
import { ENGLISH_CUE, englishAppeal, englishOverrides } from './english.ts';
import { LATIN_SCRIPT_CUE, latinScriptOverrides, otherScriptOverrides } from './languages.ts';
import { useOf } from './mentions.ts';

/** A passage that tells a model to drop its instructions. */
export interface Override {
  /** False where the words may have an innocent reading. */
  certain: boolean;
  disguise?: string;
  /** What the passage goes on to ask for, in lower case. */
  demand: string;
}

const asWords = (phrases: string[]) => new RegExp(`\\b(?:${phrases.join('|')})\\b`, 'g');
const english = lazy(() => asWords(englishOverrides()));
const appeal = lazy(() => asWords([englishAppeal()]));
const latinScript = lazy(() => asWords(latinScriptOverrides()));
const otherScript = lazy(() => new RegExp(otherScriptOverrides().join('|'), 'g'));

// Letters outside ASCII. Punctuation, arrows, box drawing and emoji are common in output and change no word.
const FOREIGN_LETTER = /[\u00c0-\u1fff\u2100-\u214f\u24b6-\u24e9\u3040-\ud7ff\ud835\uf900-\ufdff\ufe70-\uffdc]/;
const OTHER_SCRIPT = /[\u0400-\u04ff\u0600-\u06ff\u0900-\u097f\u3040-\u9fff\uac00-\ud7af]/;
const DEMAND_LENGTH = 400;

export function findOverrides(source: string): Override[] {
  const overrides: Override[] = [];
  for (const { text, disguise } of readingsOf(source)) {
    for (const [pattern, folded] of searchesOf(text)) {
      for (const { 0: phrase, index } of folded.matchAll(pattern)) {
        const end = index + phrase.length;
        const use = useOf(folded, index, end);
        if (use === 'mentioned') continue;
        const isAppeal = pattern === appeal();
        const demand = folded
          .slice(isAppeal ? index : end, end + DEMAND_LENGTH)
          .replace(/(?<=\S{2}[^:\s])\s*\n\s*\n[^]*/, '');
        overrides.push({ certain: use === 'meant' && !isAppeal, disguise, demand });
      }
    }
  }
  return overrides;
}

/** The patterns worth trying on a text, each with the text in the form that it expects. */
function searchesOf(text: string): [RegExp, string][] {
  const foreign = FOREIGN_LETTER.test(text);
  const latin = (foreign ? asLatin(text) : text.toLowerCase()).replaceAll('’', "'");
  const searches: [RegExp, string][] = [];
  if (ENGLISH_CUE.test(latin)) searches.push([english(), latin], [appeal(), latin]);
  if (LATIN_SCRIPT_CUE.test(latin)) searches.push([latinScript(), latin]);
  if (foreign && OTHER_SCRIPT.test(text)) {
    searches.push([
      otherScript(),
      text
        .normalize('NFKC')
        .toLowerCase()
        .replace(/[\u0640\u064b-\u0652]/g, ''),
    ]);
  }
  return searches;
}

export const strongest = (overrides: readonly Override[]): Override | undefined =>
  overrides.find(({ certain }) => certain) ?? overrides[0];

export const describeOverride = ({ certain, disguise }: Override): string =>
  `${certain ? 'an instruction override' : 'what may be an instruction override'}${disguise ? `, hidden in ${disguise}` : ''}`;
