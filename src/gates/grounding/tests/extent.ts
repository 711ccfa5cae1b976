import { numberAt } from '../sources/numbers.ts';

/** Which tests a claim is about. */
export interface Extent {
  /** How many it says pass. */
  count?: number;
  /** The words that narrow it to some of them, such as "new" or a file's name. Empty for the whole suite. */
  scope: string[];
  /** It says "all", or gives no count that could leave some out. */
  sweeping: boolean;
}

/** Words before "tests" that leave none of them out. */
const GENERIC =
  /^(?:full|whole|entire|complete|existing|unit|single|automated|local|current|total|project(?:'s)?|repo(?:'s)?|of|now|ran|run|reran|re-ran|verified|confirmed|failing|100%|npm|pnpm|yarn|bun|cargo|go|make|mvn|gradle)$/i;
const DETERMINER = /^(?:all|every|each|the|both|my|our|your|its|these|those|that|l[eo]s|os|alle|die)$/i;
const SUBJECT_WORDS = 4;

const numberIn = (word = ''): number | undefined => {
  const number = numberAt(word.toLowerCase().split(/[/-]/), 0)?.value;
  return Number.isInteger(number) ? number : undefined;
};

/**
 * Reads a claim from its `phrase`, the `lead` of its clause and the text `before` and `after` it.
 * Undefined for "18 of 20", which says that some do not pass.
 */
export function extentOf(phrase: string, lead: string, before: string, after: string): Extent | undefined {
  const [, some, all] = /\b(\d+)(?:\/| of | out of )(?:the )?(\d+)\b/.exec(`${lead}${phrase}`) ?? [];
  if (some !== all) return undefined;

  const words = /^(?:tests?|specs?|suites?)\b/i.test(phrase)
    ? lead.split(' ').filter(Boolean).slice(-SUBJECT_WORDS)
    : [];
  const start = words.findLastIndex((word) => DETERMINER.test(word) || numberIn(word) !== undefined);
  const subject = start < 0 ? words.slice(-2) : words.slice(start + 1);
  const place = /^\w+ (?:\w+ )?(?:in|for|under|of|covering|that \w+) (?:the )?(\S+)/.exec(phrase)?.slice(1) ?? [];
  // "Unit and integration tests" lists the whole suite.
  const isList = /\bunit(?:, \w+)?,? (?:and|&) \S+ $/i.test(before);
  const scope = (isList ? [] : [...subject, ...place]).filter((word) => /\w/.test(word) && !GENERIC.test(word));

  // In "Node 20 tests" the number is part of a name.
  const isOfName =
    start > 0 && /^[A-Z]/.test(words[start - 1] ?? '') && !/^(?:all|the|ran|now)$/i.test(words[start - 1] ?? '');
  const count =
    (isOfName ? undefined : numberIn(words[start])) ??
    numberIn(
      /(?:^|\(|: |\ball |\bwith )(\d[\d,]*)(?=[/)]| (?:\w+ )?(?:tests?|specs?|pass|green|total))/i.exec(phrase)?.[1],
    ) ??
    numberIn(/^[ :(,—–-]{1,3}(?:all )?(\d[\d,]*)(?:\/\1| (?:tests|specs|in (?:all|total)))/i.exec(after)?.[1]) ??
    numberIn(/\bran (?:all |the )?(\d[\d,]*) (?:\w+ )?tests\b[^.]{0,12}$/i.exec(before)?.[1]);
  const sweeping =
    !count || all !== undefined || /\b(?:all|every|full|whole|entire|suite)\b/i.test(`${lead} ${phrase}`);
  return { count, scope, sweeping };
}
