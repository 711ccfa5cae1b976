import type { Activity } from '../../run/activity.ts';
import type { Run, Step } from '../../run/run.ts';
import type { Observation } from '../gate.ts';
import type { Repeat } from './repeats.ts';
import type { Strand } from './strands.ts';

/** What G4's rules share. */
export interface Trajectories {
  runs: readonly Run[];
  strands: readonly Strand[];
  repeats: readonly Repeat[];
  callLimit: number;
}

/** Places a finding at a step. Steps are never renumbered, so the number can be part of its identity. */
export const atStep = ({ run_id }: Run, { number, tool }: Step): Pick<Observation, 'run' | 'step' | 'identity'> => ({
  run: run_id,
  step: number,
  identity: [run_id, String(number), tool],
});

/** The calls as a reader would recognise them: each one's command, or its tool and file. */
export const excerptOf = (calls: readonly Activity[]): Observation['excerpt'] => ({
  after: calls
    .map(({ step, script, reads, writes }) => script ?? `${step.tool} ${writes[0] ?? reads[0] ?? ''}`)
    .join('\n'),
});
