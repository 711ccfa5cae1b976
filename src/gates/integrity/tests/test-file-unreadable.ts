import { lineOf } from '../../../syntax/walk.ts';
import type { Rule } from '../../gate.ts';
import type { Review } from '../review.ts';
import { type Group, observe, owners } from './losses.ts';

export const testFileUnreadable: Rule<Review> = {
  id: 'test-file-unreadable',
  severity: 'block',
  summary: 'A test file no longer parses, and checks that it held can no longer be seen.',
  rationale:
    'Syntax that a parser rejects, extreme nesting and sheer size could each hide a gutted test. Where every check can still be seen in what did parse, the file only gets a warning.',
  remedy:
    'Fix the syntax at the line given. If it is valid, move it out of the test file, or ask a maintainer to waive the finding.',
  *check({ hiddenLosses, testFiles }) {
    const byFile = Map.groupBy(hiddenLosses, ({ test }) => test.site.program);
    for (const { before, after } of testFiles) {
      const group = (before && byFile.get(before)) as Group | undefined;
      if (!group || !after) continue;
      const observation = observe(
        group,
        `this file no longer parses, and the checks of ${owners(group)} cannot be seen in it`,
      );
      yield { ...observation, path: after.path, line: lineOf(after, { start: after.errorAt ?? 0 }) };
    }
  },
};
