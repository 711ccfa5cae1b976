import { type Range, readRange } from './change/git/range.ts';
import type { Repository } from './change/git/repository.ts';
import { inlineChange } from './change/inline.ts';
import type { Evidence, PullRequest } from './evidence.ts';
import type { AgentRunBundle } from './generated/bundle.ts';
import type { PolicyFile } from './generated/policy.ts';
import { defaultPolicy, loadCommittedPolicy, type LoadedPolicy, loadGivenPolicy } from './policy/load.ts';
import type { Preset } from './policy/policy.ts';
import type { Run } from './run/run.ts';
import { redactSecrets } from './secrets/redact.ts';

export interface Sources extends Omit<Range, 'runFiles'> {
  /** Bundles, or paths of bundles or transcripts. `-` is standard input. */
  runs?: readonly (string | AgentRunBundle)[];
  /** Without one, the only change is the runs' own patch. It must stay open until the evidence is judged. */
  repository?: Repository;
  /** A policy, or the path of one. Without it, the policy is read from the repository. */
  policy?: string | PolicyFile;
  /** The ref that holds the policy. The base ref when absent. */
  policyRef?: string;
  preset?: Preset;
  pullRequest?: PullRequest;
}

/** Reads everything that a verdict may depend on. */
export async function gatherEvidence(sources: Sources): Promise<Evidence> {
  const { repository, uncommitted } = sources;
  const [runs, range] = await Promise.all([
    readRuns(sources.runs ?? []),
    repository && readRange(repository, { ...sources, runFiles: runFilesOf(sources) }),
  ]);
  // A clean working tree says nothing about a patch that a run brings with it.
  const isClean = uncommitted !== undefined && !range?.change.files.length;
  const change = range && !isClean ? range.change : (inlineChange(runs) ?? range?.change);
  const policy = await loadPolicy(sources, range?.baseTip);
  // The attestation can carry only the masked description, and a replay must judge the same text.
  const description = sources.pullRequest?.description && redactSecrets(sources.pullRequest.description);
  const pullRequest = sources.pullRequest && { ...sources.pullRequest, description };
  return { runs, change, pullRequest, ...policy, waivers: [], now: new Date().toISOString() };
}

export const runFilesOf = ({ runs = [] }: Pick<Sources, 'runs'>): string[] =>
  runs.filter((run) => typeof run === 'string');

async function readRuns(sources: NonNullable<Sources['runs']>): Promise<Run[]> {
  const runs: Run[] = [];
  for (const [index, source] of sources.entries()) {
    runs.push(
      typeof source === 'string'
        ? await (await import('./run/read.ts')).readRun(source)
        : (await import('./run/bundle.ts')).toRun(source, `runs[${index}]`),
    );
  }
  return runs;
}

async function loadPolicy({ repository, policy, policyRef, preset }: Sources, baseTip?: string): Promise<LoadedPolicy> {
  if (policy !== undefined) return loadGivenPolicy(policy, preset);
  const commit = policyRef ? (await repository?.resolveCommit(policyRef))?.id : baseTip;
  return repository && commit
    ? loadCommittedPolicy(repository.snapshot(commit), commit, preset)
    : defaultPolicy(preset);
}
