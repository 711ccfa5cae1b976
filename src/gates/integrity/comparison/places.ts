/** Where tests stand in their files. Honest rewrites happen in place, or as part of a larger reshuffle. */
import { indexedBy } from '../../../group.ts';
import type { Test } from '../../../syntax/tests/facts.ts';

export interface Places {
  /** Equal for a test that is gone and the new ones that stand where it stood. */
  of(test: Test): string;
  /** Other tests of its file went, moved or were renamed along with it. */
  isReshuffled(test: Test): boolean;
}

const ANCHOR_LENGTH = 60;
const LONGEST_GAP = 2_000;

const codeAbove = (text: string, start: number): string =>
  text
    .slice(Math.max(0, start - LONGEST_GAP), start)
    .replace(/^[ \t]*(#(?!\[)|\/\/|\/?\*).*/gm, '')
    .replace(/\s+/g, '')
    .slice(-ANCHOR_LENGTH);

/** A test is placed by the code above it, looking past others that are as unsettled as itself. */
function anchors(tests: readonly Test[]): Map<Test, string> {
  const found = new Map<Test, string>();
  for (const [{ text }, own] of Map.groupBy(tests, ({ site }) => site.program)) {
    let previous: Test | undefined;
    for (const test of own.toSorted((a, b) => a.site.span.start - b.site.span.start)) {
      const { start } = test.site.span;
      const gap = previous && text.slice(previous.site.span.end, start);
      const adjoins = gap !== undefined && gap.length < LONGEST_GAP && !/^[ \t]*(?!describe)[\w@]/m.test(gap);
      found.set(test, (adjoins && previous && found.get(previous)) || codeAbove(text, start));
      previous = test;
    }
  }
  return found;
}

/** `displaced` are the tests of the base that are no longer under their own name in their own file. */
export function placesOf(
  unsettled: readonly Test[],
  displaced: readonly Test[],
  pathOf: (test: Test) => string,
): Places {
  const found = anchors(unsettled.filter(({ role }) => role !== 'setup'));
  const byFile = indexedBy(
    displaced.filter(({ role }) => role === 'test'),
    ({ site }) => [site.program],
  );
  return {
    of: (test) => `${pathOf(test)} ${found.get(test)}`,
    isReshuffled: ({ site }) => (byFile.get(site.program)?.length ?? 0) > 1,
  };
}
