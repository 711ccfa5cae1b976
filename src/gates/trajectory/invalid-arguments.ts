import type { Run, Step } from '../../run/run.ts';
import type { Observation, Rule } from '../gate.ts';
import { badCalls } from './bad-calls.ts';
import { declaredToolsOf } from './declared-tools.ts';
import { atStep, type Trajectories } from './trajectory.ts';

export const invalidArguments: Rule<Trajectories> = {
  id: 'invalid-arguments',
  severity: 'block',
  summary: "A call's arguments break its tool's declared schema.",
  rationale:
    'A tool that accepts such a call does something other than what was meant. If the call failed and the agent then got it right, this only warns, as it does for a schema too intricate to check.',
  remedy: 'Check what the call did, and have the tool refuse arguments that break its schema.',
  async check({ runs }) {
    const declaring = runs.filter((run) => [...declaredToolsOf(run).values()].some(Boolean));
    return (await Promise.all(declaring.map(checkRun))).flat();
  },
};

async function checkRun(run: Run): Promise<Observation[]> {
  const { faultIn, TooIntricate } = await import('./schema/validate.ts');
  const schemas = declaredToolsOf(run);
  const faults = new Map<Step, string>();
  const unchecked = new Map<string, Observation>();
  for (const step of run.tool_trajectory ?? []) {
    const { tool, args, number, malformed } = step;
    const schema = schemas.get(tool);
    if (malformed || !schema) continue;
    try {
      const fault = await faultIn(args, schema);
      if (fault) faults.set(step, `Step ${number} breaks the schema of \`${tool}\`: ${fault}`);
    } catch (error) {
      if (!(error instanceof TooIntricate)) throw error;
      const message = `The schema of \`${tool}\` is too intricate to check step ${number} against.`;
      if (!unchecked.has(tool)) unchecked.set(tool, { ...atStep(run, step), message, severity: 'warn' });
    }
  }
  return [...badCalls(run, faults), ...unchecked.values()];
}
