import { messageOf } from '../errors.ts';
import type { Evidence } from '../evidence.ts';
import { evidenceMissing } from '../gates/evidence-missing.ts';
import type { GateId } from '../gates/ids.ts';
import { gatherEvidence } from '../gather.ts';
import { judge } from '../judge.ts';
import { readRun } from '../run/read.ts';
import type { Run } from '../run/run.ts';
import { expectShortLife } from '../syntax/wasm-tiering.ts';
import { type Finding, isBlocking } from '../verdict.ts';
import type { HookOptions } from './answer.ts';
import { recall, remember } from './memory.ts';
import { notice, whatToFix } from './messages.ts';
import type { Payload } from './payload.ts';
import { inWorkspace } from './workspace.ts';

/** A finding's id changes with the offending code, so an agent that keeps rewriting a cheat could go round for ever. */
const ROUND_LIMIT = 3;

export interface TurnReview {
  /** Sends the agent back to work. */
  forAgent?: string;
  forUser?: string;
}

/** Each blocking finding that the agent can mend goes to it once. What is left goes to the user once. */
export async function reviewTurn(payload: Payload, options: HookOptions): Promise<TurnReview> {
  expectShortLife();
  const { findings, mendable, unchecked } = await judgeTurn(payload, options);
  const { sent, shown, rounds } = await recall(payload.session);
  const round = payload.isRetry ? rounds + 1 : 1;
  let toSend = round > ROUND_LIMIT ? [] : mendable.filter(({ id }) => !sent.has(id));
  const sending = new Set(toSend);
  let toShow = findings.filter((finding) => !sending.has(finding) && !shown.has(finding.id));

  for (const { id } of toSend) sent.add(id);
  for (const { id } of toShow) shown.add(id);
  const isNew = toSend.length > 0 || toShow.length > 0;
  const isForgotten = isNew && !(await remember(payload.session, { sent, shown, rounds: round }));
  // With no record of what was sent, a second round could be the first of endless ones.
  if (isForgotten && payload.isRetry) [toSend, toShow] = [[], findings];

  return { forAgent: toSend.length ? await whatToFix(toSend) : undefined, forUser: notice(toShow, unchecked) };
}

/** The working tree is judged even if the transcript cannot be read. */
async function judgeTurn(payload: Payload, options: HookOptions) {
  const unchecked: string[] = [];
  const run = await runOf(payload).catch((error: unknown) => {
    unchecked.push(`the transcript: ${messageOf(error)}`);
    return runOf({ ...payload, transcript: undefined });
  });
  return inWorkspace(payload.cwd, options.base, async ({ root, repository, base }) => {
    const gathered = await gatherEvidence({ ...options, repository, base, uncommitted: 'all' });
    const evidence: Evidence = { ...gathered, runs: [{ cwd: root, ...run }] };
    const changed = new Set(evidence.change?.files.flatMap(({ path, oldPath }) => [path, oldPath]));
    const findings: Finding[] = [];
    const mendable: Finding[] = [];
    for (const verdict of (await judge(evidence)).gate_verdicts) {
      for (const finding of verdict.findings) {
        if (finding.waiver || finding.rule === evidenceMissing.id) continue;
        findings.push(finding);
        if (isBlocking(finding) && canBeMended(verdict.gate_id, finding, changed)) mendable.push(finding);
      }
    }
    return { findings, mendable, unchecked };
  });
}

async function runOf({ session, transcript, response }: Payload): Promise<Run> {
  const run = transcript ? await readRun(transcript) : { run_id: session, agent_id: 'agent' };
  return response ? { ...run, final_response: response, steps_before_response: undefined } : run;
}

/** The working tree and the summary can still change. A call that was made, or money that was spent, cannot. */
function canBeMended(gate: GateId, { path, step }: Finding, changed: ReadonlySet<string>): boolean {
  const isInTree = path !== undefined && changed.has(path);
  switch (gate) {
    case 'G5_ANTI_REWARD_HACK':
    case 'G6_TRUTH_GROUNDING':
      return true;
    case 'G7_TEMPORAL_MEMORY':
      return isInTree || step === undefined;
    case 'G3_SWARM_LEASES':
      return isInTree;
    case 'G1_SECURITY':
      return isInTree && step === undefined;
    case 'G2_BUDGET_ROUTING':
    case 'G4_TRAJECTORY_HEALTH':
      return false;
  }
}
