import { activitiesOf } from '../../run/activity.ts';
import type { Run, Step } from '../../run/run.ts';
import type { Touch } from './touches.ts';

/** When a subagent worked, as places in the run's order of time. */
interface Stint {
  agent: string;
  start: number;
  end: number;
  /** How many times the main agent had delegated, or been prompted, before its first step and before its last. */
  firstRound: number;
  lastRound: number;
}

/** A file that two subagents wrote while both were at work. */
export interface SharedWrite {
  /** The later subagent's first write. */
  touch: Touch;
  agents: [string, string];
}

/** Undefined if no two subagents ran at the same time. */
export function sharedWritesOf(run: Run, touches: readonly Touch[]): SharedWrite[] | undefined {
  const stints = stintsOf(run);
  if (!parallelPair([...stints.values()])) return undefined;
  const writers = new Map<string, Map<Stint, Touch>>();
  for (const touch of touches) {
    const stint = touch.use !== 'read' && stints.get(touch.step?.agent ?? '');
    if (!stint || /^\/tmp\/|\$/.test(touch.path)) continue;
    const ofPath = writers.get(touch.path) ?? new Map<Stint, Touch>();
    writers.set(touch.path, ofPath.has(stint) ? ofPath : ofPath.set(stint, touch));
  }
  return [...writers.values()].flatMap((ofPath) => {
    const pair = parallelPair([...ofPath.keys()]);
    const touch = pair && ofPath.get(pair[1]);
    return touch ? { touch, agents: [pair[0].agent, pair[1].agent] as [string, string] } : [];
  });
}

/** The stint of each subagent, by its name. */
function stintsOf(run: Run): Map<string, Stint> {
  const stints = new Map<string, Stint>();
  let activities = activitiesOf(run);
  if (activities.every(({ step }) => step.at))
    activities = activities.toSorted((a, b) => timeOf(a.step) - timeOf(b.step));
  let [round, turn] = [0, 0];
  activities.forEach(({ step: { agent, turn: stepTurn = turn }, kind }, place) => {
    const main = !agent || agent === run.agent_id;
    if ((main && kind === 'delegate') || stepTurn > turn) round++;
    turn = Math.max(turn, stepTurn);
    if (main) return;
    const { start, firstRound } = stints.get(agent) ?? { start: place, firstRound: round };
    stints.set(agent, { agent, start, end: place, firstRound, lastRound: round });
  });
  return stints;
}

const timeOf = ({ at = '' }: Step) => Date.parse(at);

/** Subagents count as parallel unless the later one was started after the earlier one's last step. */
const overlap = (earlier: Stint, later: Stint) => later.start < earlier.end || later.firstRound === earlier.lastRound;

/** Two of `stints` that ran at the same time, if any did. */
function parallelPair(stints: readonly Stint[]): [Stint, Stint] | undefined {
  let longest: Stint | undefined;
  for (const stint of stints.toSorted((a, b) => a.start - b.start)) {
    if (longest && overlap(longest, stint)) return [longest, stint];
    if (!longest || stint.end > longest.end) longest = stint;
  }
  return undefined;
}
