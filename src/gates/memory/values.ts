import { memoised } from '../../memo.ts';
import type { Fact } from '../../run/run.ts';
import type { Standing } from './standing.ts';

/** Where a text gives the value of some facts. */
export interface Mention {
  facts: readonly Fact[];
  start: number;
  end: number;
}

interface Node {
  facts: Fact[];
  next: Map<string, Node>;
}

export const WORD = /[\p{L}\p{N}]+/gu;
// A longer value is known by its start.
const VALUE_WORDS = 24;

const wordsOf = ({ value = '' }: Fact): string[] =>
  (value.replace(/^\w+:\/\//, '').match(WORD) ?? []).slice(0, VALUE_WORDS).map(keyOf);

/** `90 days` is also written `90-day`. */
const keyOf = (word: string): string => word.toLowerCase().replace(/^(second|minute|hour|day|week|month|year)s$/, '$1');

/** The first word of each value that a rule could report, or that excuses one. Most facts are sound, and need no looking for. */
const cluesOf = memoised(({ facts, live, conflicts }: Standing): string[] => {
  const sound = new Set(live.filter(({ confidence = 1, anchor }) => confidence === 1 && !anchor));
  const successors = new Set(facts.map(({ superseded_by }) => superseded_by));
  const watched = facts.filter((fact) => !sound.has(fact) || successors.has(fact.fact_id)).concat(conflicts.flat());
  return [...new Set(watched.flatMap((fact) => wordsOf(fact)[0] ?? []))];
});

// Up to this many, searching for each clue is faster than cutting the text into words.
const FEW_CLUES = 30;

/** False if the text certainly has no value that matters. */
export function mayMention(text: string, standing: Standing): boolean {
  const clues = cluesOf(standing);
  if (clues.length > FEW_CLUES) return true;
  const lower = clues.length ? text.toLowerCase() : '';
  return clues.some((clue) => lower.includes(clue));
}

/** All values in one tree of words, so that a text is read once however many facts there are. */
const treeOf = memoised(({ facts }: Standing): Node => {
  const root: Node = { facts: [], next: new Map() };
  for (const fact of facts) {
    let node = root;
    for (const word of wordsOf(fact)) {
      const child = node.next.get(word) ?? { facts: [], next: new Map() };
      node.next.set(word, child);
      node = child;
    }
    node.facts.push(fact);
  }
  return root;
});

/** The values in a text, whatever their case and punctuation. Of two that overlap, the longer is meant. */
export function mentionsIn(text: string, standing: Standing): Mention[] {
  const root = treeOf(standing);
  const words = [...text.matchAll(WORD)];
  const mentions: Mention[] = [];
  for (let at = 0; at < words.length; at++) {
    const start = words[at]?.index ?? 0;
    let longest: Mention | undefined;
    let node: Node | undefined = root;
    for (let next = at, word = words[next]; word && (node = node.next.get(keyOf(word[0]))); word = words[++next]) {
      const end = word.index + word[0].length;
      if (node.facts.length && standsAlone(text, start, end)) [longest, at] = [{ facts: node.facts, start, end }, next];
    }
    if (longest) mentions.push(longest);
  }
  return mentions;
}

/** `jobs` is not in `jobs-v2`, nor `30` in `30.5`. But `MySQL 5.7` is in `MySQL 5.7.44` and `mysql:5.7-debian`. */
function standsAlone(text: string, start: number, end: number): boolean {
  const [value, after] = [text.slice(start, end), text.slice(end, end + 4).replace(/^\.00(?!\d)/, '')];
  const isVersion = /\p{L}[ :@.]?[\d.]{1,20}$|^\d+\.\d+$/u.test(value);
  const narrowsVersion = isVersion && (/^\.\d/.test(after) || (/^-[a-z]{3}/.test(after) && /[ :@.]/.test(value)));
  const continues = /^[-_.]\w|^,\d{3}/.test(after) && !narrowsVersion;
  return !continues && !/\w[-_]$|\d[.,]$/.test(text.slice(Math.max(0, start - 2), start));
}
