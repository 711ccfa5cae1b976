import { indexedBy } from '../../../group.ts';
import { lineOf, textOf } from '../../../syntax/walk.ts';
import type { EasedTest } from '../review.ts';
import type { Comparison } from './compare.ts';
import { doingsOf } from './profile.ts';

/** One entry for each test and way in which it was eased. */
export function easedTests({ losses, tracers }: Comparison): EasedTest[] {
  return (['changed', 'conditional'] as const).flatMap((kind) =>
    [
      ...indexedBy(
        losses.filter((loss) => loss.kind === kind),
        ({ test }) => [test],
      ),
    ].flatMap(([test, [loss]]): EasedTest | [] => {
      const site = loss?.cause ?? loss?.counterpart?.site;
      if (!loss?.successor || !site) return [];
      return {
        how: kind === 'changed' ? 'expectation-changed' : 'conditionally-skipped',
        name: loss.successor.name,
        path: site.program.path,
        line: lineOf(site.program, site.span),
        calls: doingsOf(tracers.base.traceOf(test)).calls,
        before: textOf(loss.check.site.program, loss.check.site.span),
        after: textOf(site.program, site.span),
      };
    }),
  );
}
