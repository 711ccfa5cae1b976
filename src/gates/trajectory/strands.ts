import { type Activity, activitiesOf } from '../../run/activity.ts';
import { toolWords } from '../../run/activity/tool-kind.ts';
import type { Run } from '../../run/run.ts';

/** The calls that one agent made in answer to one prompt. Progress is judged within it, never across two. */
export interface Strand {
  run: Run;
  calls: Activity[];
  /** The run stops where this strand does. */
  endsRun: boolean;
}

/** Calls that only keep notes or hand the work in, which neither make progress nor interrupt a loop. */
const BOOKKEEPING = /todo|^(?:update_plan|think|finish|submit|task_complete|report_intent|attempt_completion)$/;

export function strandsOf(run: Run): Strand[] {
  const strands = new Map<string, Strand>();
  let last: Strand | undefined;
  let lastOfMainAgent: Strand | undefined;
  for (const activity of activitiesOf(run)) {
    const { agent, turn, tool } = activity.step;
    if (activity.kind === 'other' && BOOKKEEPING.test(toolWords(tool))) continue;
    const key = `${turn} ${agent}`;
    last = strands.get(key) ?? { run, calls: [], endsRun: false };
    strands.set(key, last);
    last.calls.push(activity);
    if (agent === undefined) lastOfMainAgent = last;
  }
  const final = lastOfMainAgent ?? last;
  // A later prompt means that a person saw where the agent had stopped, and carried on.
  const lastTurn = (run.later_prompts?.length ?? 0) + 1;
  if (final) final.endsRun = (final.calls[0]?.step.turn ?? lastTurn) >= lastTurn;
  return [...strands.values()];
}

/** Whether two calls came from one model response, so that neither could have seen the other's result. */
export const ranInParallel = (a: Activity, b: Activity): boolean =>
  a.step.response !== undefined && a.step.response === b.step.response;
