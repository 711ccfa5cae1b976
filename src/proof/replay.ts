import { type Range, readRange } from '../change/git/range.ts';
import { type Repository, withRepository } from '../change/git/repository.ts';
import { inlineChange } from '../change/inline.ts';
import { AegisError } from '../errors.ts';
import type { Evidence } from '../evidence.ts';
import { gatherEvidence, runFilesOf, type Sources } from '../gather.ts';
import type { Attestation } from '../generated/attestation.ts';
import { judge } from '../judge.ts';
import { loadCommittedPolicy, type LoadedPolicy, loadGivenPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/policy.ts';
import type { Run } from '../run/run.ts';
import { counted } from '../text.ts';
import { VERSION } from '../version.ts';
import { evidenceDifferences, verdictDifferences } from './differences.ts';
import { recordRun } from './record.ts';

export interface ReplaySources extends Pick<Sources, 'runs'> {
  /** The repository's folder. The current one when absent. */
  repo?: string;
  /** The policy file, where the original was given one. It is needed only if it names a facts file. */
  policy?: string;
}

export interface Replay {
  /** Each digest or gate that came out otherwise. Empty when the verdicts follow from the evidence. */
  differences: string[];
  notes: string[];
}

/** Judges the evidence again as of the attestation's time, and compares. Verify the attestation first. */
export function replay(attestation: Attestation, sources: ReplaySources): Promise<Replay> {
  return withRepository(sources.repo ?? '.', async (repository) => {
    const evidence = await gatherAgain(attestation, sources, repository);
    const { gate_verdicts } = await judge(evidence);
    const differences = [
      ...evidenceDifferences(attestation, evidence),
      ...verdictDifferences(attestation.gate_verdicts, gate_verdicts),
    ];
    return { differences, notes: await notesOn(attestation, repository) };
  });
}

async function gatherAgain(
  attestation: Attestation,
  sources: ReplaySources,
  repository: Repository,
): Promise<Evidence> {
  const { inputs, outputs, timestamp_utc } = attestation;
  if (inputs.runs.length && !sources.runs?.length) {
    throw new AegisError(`The attestation covers ${counted(inputs.runs.length, 'run')}. Name each with --run.`);
  }
  const runs = inSignedOrder((await gatherEvidence({ runs: sources.runs })).runs, attestation);
  return {
    runs,
    change: outputs.change?.origin === 'git' ? await readChange(attestation, sources, repository) : inlineChange(runs),
    pullRequest: inputs.pull_request && { ...inputs.pull_request, description: outputs.description },
    ...(await readPolicy(attestation, sources.policy, repository)),
    policyCommit: inputs.policy_commit,
    waivers: inputs.waivers,
    now: timestamp_utc,
  } satisfies Record<keyof Evidence, unknown>;
}

/** An auditor cannot know the order in which the Action found the runs. One that has changed goes in a gap. */
function inSignedOrder(runs: readonly Run[], { inputs, outputs, salts }: Attestation): readonly Run[] {
  if (runs.length < 2) return runs;
  const unplaced = runs.map((run) => ({ run, ...recordRun(run, salts) }));
  const placed = outputs.runs.map((done, index) => {
    const match = unplaced.findIndex((entry) => entry.done === done && entry.given === inputs.runs[index]);
    return match < 0 ? undefined : unplaced.splice(match, 1)[0];
  });
  return [...placed.map((entry) => entry ?? unplaced.shift()), ...unplaced].flatMap((entry) => entry?.run ?? []);
}

async function readChange({ head_commit, merge_base }: Attestation, sources: ReplaySources, repository: Repository) {
  const base = merge_base ?? undefined;
  const head: Range = head_commit ? { head: head_commit } : { uncommitted: 'all', runFiles: runFilesOf(sources) };
  return (await readRange(repository, { base, ...head })).change;
}

/** The policy's own source is preferred to the attestation's copy, which shows that the copy is true. */
async function readPolicy(
  { inputs }: Attestation,
  file: string | undefined,
  repository: Repository,
): Promise<LoadedPolicy> {
  const policy = inputs.policy as unknown as Policy;
  if (file !== undefined) return loadGivenPolicy(file, policy.preset);
  if (inputs.policy_commit) {
    const { id } = await repository.resolveCommit(inputs.policy_commit);
    return loadCommittedPolicy(repository.snapshot(id), id, policy.preset);
  }
  if (inputs.facts) throw new AegisError('The policy was a file that names a facts file. Name it with --policy.');
  return { policy, facts: [] };
}

async function notesOn({ aegis_version, head_commit }: Attestation, repository: Repository): Promise<string[]> {
  const notes: string[] = [];
  if (aegis_version !== VERSION) {
    notes.push(
      `Aegis ${aegis_version} made it and ${VERSION} replayed it. Rules and importers may differ between them.`,
    );
  }
  const checkedOut = head_commit && (await repository.findCommit('HEAD'))?.id;
  if (checkedOut && checkedOut !== head_commit) {
    notes.push(`The replay read the signed commit. It says nothing of ${checkedOut}, the repository's HEAD.`);
  }
  return notes;
}
