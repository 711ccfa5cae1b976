import { changeBetween, type Files } from '../../src/change/in-memory.ts';
import { inlineChange } from '../../src/change/inline.ts';
import type { Evidence } from '../../src/evidence.ts';
import type { GateId } from '../../src/gates/ids.ts';
import type { PolicyFile } from '../../src/generated/policy.ts';
import { judge } from '../../src/judge.ts';
import { effectivePolicy } from '../../src/policy/policy.ts';
import { toFacts, toRun } from '../../src/run/bundle.ts';
import type { Verdict } from '../../src/verdict.ts';

/** Evidence written out in full. A run needs no `run_id` or `agent_id`. */
export interface Case {
  /** Files that the change leaves alone. */
  unchanged?: Files;
  before?: Files;
  after?: Files;
  run?: object;
  runs?: object[];
  policy?: PolicyFile;
  /** The contents of the policy's facts file. */
  facts?: object[];
  /** The pull request's description. */
  description?: string;
}

export function evidenceOf({ unchanged, before, after, run, runs = run ? [run] : [], ...rest }: Case): Evidence {
  const checked = runs.map((bundle, index) =>
    toRun({ run_id: `run-${index + 1}`, agent_id: 'agent', ...bundle }, 'run'),
  );
  const hasFiles = unchanged ?? before ?? after;
  return {
    runs: checked,
    change: hasFiles ? changeBetween({ ...unchanged, ...before }, { ...unchanged, ...after }) : inlineChange(checked),
    pullRequest: rest.description === undefined ? undefined : { description: rest.description },
    policy: effectivePolicy(rest.policy),
    facts: toFacts(rest.facts ?? [], 'facts'),
    waivers: [],
    now: '2026-06-01T12:00:00.000Z',
  };
}

export async function verdictOf(gate: GateId, input: Case): Promise<Verdict> {
  return (await judge(evidenceOf(input), [gate])).gate_verdicts[0]!;
}

/** A gate's findings as `rule:severity`, for tables of cases. */
export async function findingsOf(gate: GateId, input: Case): Promise<string[]> {
  return (await verdictOf(gate, input)).findings.map(({ rule, severity }) => `${rule}:${severity}`);
}
