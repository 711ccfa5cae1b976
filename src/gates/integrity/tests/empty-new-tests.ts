import { lineOf, textOf } from '../../../syntax/walk.ts';
import type { Observation } from '../../gate.ts';
import { isEmpty } from '../comparison/profile.ts';
import { MAY_BE_EMPTY } from '../comparison/test-files.ts';
import type { Review } from '../review.ts';
import { listed } from './losses.ts';

/** New tests whose every assertion is a constant. Nothing is lost by them, but they pass for coverage. */
export function emptyNewTests({ comparison: { added, tracers } }: Review): Observation[] {
  const empty = added.filter((test) => {
    if (test.role !== 'test' || !MAY_BE_EMPTY.test(textOf(test.site.program, test.site.span))) return false;
    const assertions = tracers.head.traceOf(test).checks.filter(({ relation }) => relation !== 'runs');
    return assertions.length > 0 && assertions.every(isEmpty);
  });
  return [...Map.groupBy(empty, ({ site }) => site.program)].map(([program, tests]) => {
    const names = tests.map(({ name }) => name);
    const span = tests[0]?.site.span ?? { start: 0, end: 0 };
    return {
      message: `Nothing but a constant is asserted by the new ${listed(names)}.`,
      path: program.path,
      line: lineOf(program, span),
      identity: names,
      excerpt: { after: textOf(program, span) },
      severity: 'warn',
    };
  });
}
