import { AegisError } from '../errors.ts';
import { evidenceMissing } from '../gates/evidence-missing.ts';
import { preloadGates } from '../gates/registry.ts';
import { judge } from '../judge.ts';
import { defaultPolicy, loadCommittedPolicy, type LoadedPolicy, loadGivenPolicy } from '../policy/load.ts';
import { NESTING_LIMIT, isTooDeep } from '../run/json-values.ts';
import type { Run } from '../run/run.ts';
import { type Finding, isBlocking } from '../verdict.ts';
import type { HookOptions } from './answer.ts';
import type { Payload } from './payload.ts';
import { inWorkspace, type Workspace } from './workspace.ts';

const GATES_OF_A_CALL = ['G1_SECURITY', 'G3_SWARM_LEASES'] as const;

/** Judges the call as a run of one step that has succeeded, by the gates that need nothing else. */
export async function reasonToDeny(payload: Payload, options: HookOptions): Promise<string | undefined> {
  const { session, cwd, tool, args } = payload;
  if (!tool) throw new AegisError("the hook's input has no tool_name.");
  if (isTooDeep(args)) return `Aegis cannot check arguments nested over ${NESTING_LIMIT} levels deep. Flatten them.`;

  void preloadGates(GATES_OF_A_CALL);
  const { root, ...policy } = await inWorkspace(cwd, options.base, async (workspace) => ({
    root: workspace.root,
    ...(await loadPolicy(workspace, options)),
  }));
  const run: Run = {
    run_id: session,
    agent_id: 'agent',
    cwd: root,
    tool_trajectory: [{ number: 1, tool, args, cwd, status: 'ok' }],
  };
  const blocking = await blockingFindings(run, policy);
  if (!blocking.length) return undefined;

  // The task may have asked for the call. Only one that would be denied pays for reading the transcript.
  const confirmed = await blockingFindings({ ...run, ...(await promptsOf(payload)) }, policy);
  const rules = new Set(blocking.map(({ rule }) => rule));
  const standing = confirmed.filter(({ rule }) => rules.has(rule));
  return standing.length ? (await import('./messages.ts')).denial(standing) : undefined;
}

async function blockingFindings(run: Run, policy: LoadedPolicy): Promise<Finding[]> {
  const evidence = { runs: [run], ...policy, waivers: [], now: new Date().toISOString() };
  const { gate_verdicts } = await judge(evidence, GATES_OF_A_CALL);
  return gate_verdicts
    .flatMap(({ findings }) => findings)
    .filter((finding) => isBlocking(finding) && finding.rule !== evidenceMissing.id);
}

/** A transcript that cannot be read excuses nothing. */
async function promptsOf({ transcript }: Payload): Promise<Pick<Run, 'task_prompt' | 'later_prompts'>> {
  if (!transcript) return {};
  const run = await (await import('../run/read.ts')).readRun(transcript).catch(() => undefined);
  return { task_prompt: run?.task_prompt, later_prompts: run?.later_prompts };
}

async function loadPolicy({ repository, base }: Workspace, { policy, preset }: HookOptions): Promise<LoadedPolicy> {
  if (policy !== undefined) return loadGivenPolicy(policy, preset);
  return repository && base ? loadCommittedPolicy(repository.snapshot(base), base, preset) : defaultPolicy(preset);
}
