import { isRecord } from '../json.ts';
import type { Step, StepStatus } from './run.ts';
import { parseInstant } from './time.ts';

const STATUSES = new Map<unknown, StepStatus>([
  ['ok', 'ok'],
  ['error', 'error'],
  ['failed', 'error'],
  ['timeout', 'timeout'],
  ['denied', 'denied'],
  ['unknown', 'unknown'],
]);

/** Keeps all that can be read of an entry, so that a malformed call is still judged for what it does. */
export function toStep(entry: unknown, number: number): Step {
  if (!isRecord(entry)) return { number, tool: '', args: {}, status: 'unknown', malformed: 'it is not an object' };
  const { tool, args, status, output, exit_code, at, cwd, agent, turn, response } = entry;
  const step: Step = {
    number,
    tool: typeof tool === 'string' ? tool : '',
    args: isRecord(args) ? args : args === undefined || args === null ? {} : { input: args },
    status: STATUSES.get(status) ?? 'unknown',
  };
  if (output !== undefined && output !== null)
    step.output = typeof output === 'string' ? output : JSON.stringify(output);
  if (typeof exit_code === 'number') step.exit_code = exit_code;
  const instant = typeof at === 'string' && parseInstant(at);
  if (instant) step.at = instant;
  if (typeof cwd === 'string') step.cwd = cwd;
  if (typeof agent === 'string') step.agent = agent;
  if (typeof turn === 'number') step.turn = turn;
  if (typeof response === 'number') step.response = response;

  if (!step.tool.trim()) step.malformed = 'it names no tool';
  else if (!isRecord(args ?? {})) step.malformed = 'its args are not an object';
  else if (!STATUSES.has(status ?? 'unknown')) step.malformed = 'its status is not one that a step can have';
  return step;
}
