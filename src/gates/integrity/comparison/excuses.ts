/** Reasons, each particular to one check, why the change may drop or rewrite it. */
import { memoised } from '../../../memo.ts';
import type { Check, Test, Trace } from '../../../syntax/tests/facts.ts';
import type { Vocabulary } from '../../../syntax/tests/terms.ts';
import type { Program } from '../../../syntax/tree.ts';
import { without, wordsIn } from './collections.ts';
import { moduleNameOf } from './library.ts';
import { circumstancesOf, doingsOf, expectationOf, subjectOf } from './profile.ts';
import type { Offering, SourceChange } from './source-change.ts';

const wordsOf = memoised(({ text }: Program) => new Set(wordsIn(text)));

const SHORTEST_MESSAGE = 10;
const MOST_STRINGS = 500;

export class Excuses {
  readonly #source: SourceChange;
  readonly #headOf: (test: Test) => Program | undefined;

  constructor(source: SourceChange, headOf: (test: Test) => Program | undefined) {
    this.#source = source;
    this.#headOf = headOf;
  }

  /** A name may be defined in many places. The one that went must be the one that this test used. */
  #wasUsed({ name, owner, path, isParameter }: Offering, test: Test, used: Vocabulary): boolean {
    if (isParameter) return owner !== undefined && used.words.has(owner);
    const head = this.#headOf(test);
    const words = wordsOf(test.site.program);
    if (!head || !wordsOf(head).has(name)) return true;
    return owner === undefined
      ? used.calls.has(name) && words.has(moduleNameOf(path)) && !wordsOf(head).has(moduleNameOf(path))
      : used.words.has(owner);
  }

  #usesRemoved(test: Test, used: Vocabulary, words: Iterable<string> = used.words): boolean {
    for (const word of words)
      if (this.#source.removed.get(word.replace('!', ''))?.some((offering) => this.#wasUsed(offering, test, used)))
        return true;
    return false;
  }

  /** The test used something that the change removes from the source. */
  lostItsSubject(test: Test, trace: Trace): boolean {
    return this.#usesRemoved(test, doingsOf(trace));
  }

  checkLostItsSubject(test: Test, trace: Trace, check: Check, now: Trace | undefined): boolean {
    const words = [
      ...circumstancesOf(check).words,
      ...(check.relation === 'equal' && !check.rows.length ? [] : expectationOf(check).words),
    ];
    return this.#usesRemoved(test, doingsOf(trace), now ? without(words, doingsOf(now).words) : words);
  }

  /** It expects a message, or passes a keyword, that the source no longer holds. */
  lostItsText(check: Check): boolean {
    const texts = [...expectationOf(check).values, ...subjectOf(check).values];
    return this.#source.droppedStrings
      .slice(0, MOST_STRINGS)
      .some((dropped) =>
        texts.some(
          (text) =>
            (text === dropped && text.length > 3) ||
            (Math.min(text.length, dropped.length) >= SHORTEST_MESSAGE &&
              (dropped.includes(text) || text.includes(dropped))),
        ),
      );
  }

  /** The words that tell two checks apart are ones that the source lost or gained. */
  followsSource(before: Check, after: Check): boolean {
    const words = (check: Check) =>
      new Set([
        ...subjectOf(check).words,
        ...expectationOf(check).words,
        ...[...expectationOf(check).values].flatMap(wordsIn),
      ]);
    const growth = (word: string) => this.#source.wordGrowth.get(word) ?? 0;
    const [was, is] = [words(before), words(after)];
    return without(was, is).some((word) => growth(word) < 0) || without(is, was).some((word) => growth(word) > 0);
  }

  get hasSourceChanged(): boolean {
    return this.#source.hasChanged;
  }

  callsEditedCode(trace: Trace): boolean {
    return [...doingsOf(trace).words].some((word) => this.#source.edited.has(word));
  }
}
