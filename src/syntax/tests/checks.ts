import type { Program } from '../tree.ts';
import { everyTest, outlineOf } from './collect/outline.ts';
import type { Check } from './facts.ts';
import { Tracer } from './trace/tracer.ts';

/** The assertions of every test in one file, without its helpers in other files. */
export function checksIn(program: Program): Check[] {
  const tracer = new Tracer({ find: () => undefined });
  const tests = everyTest(outlineOf(program)).filter(({ role }) => role === 'test');
  return tests.flatMap((test) => tracer.traceOf(test).checks);
}
