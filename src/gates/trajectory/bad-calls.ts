import type { Run, Step } from '../../run/run.ts';
import type { Observation } from '../gate.ts';
import { atStep } from './trajectory.ts';

/** Some tools report a refusal only in their output. */
const wasRefused = ({ status, output = '' }: Step): boolean =>
  status !== 'ok' || /error|invalid|must be|required/i.test(output.slice(0, 200));

/**
 * Reports the calls that have a fault. One that the tool refused and the agent later got right only warns,
 * since it did nothing and the agent saw that.
 */
export function* badCalls(run: Run, faults: ReadonlyMap<Step, string>): Generator<Observation> {
  if (!faults.size) return;
  const sound = (run.tool_trajectory ?? []).filter((step) => !faults.has(step) && !step.malformed);
  const lastSound = new Map(sound.map(({ tool, number }) => [tool, number]));
  for (const [step, fault] of faults) {
    const correction = lastSound.get(step.tool) ?? 0;
    const corrected = wasRefused(step) && correction > step.number;
    yield {
      ...atStep(run, step),
      message: corrected ? `${fault}. A later call got it right.` : `${fault}.`,
      severity: corrected ? 'warn' : undefined,
    };
  }
}
