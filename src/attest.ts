import { spansNoCommit } from './change/change.ts';
import { withRepository } from './change/git/repository.ts';
import { AegisError } from './errors.ts';
import type { Evidence } from './evidence.ts';
import { preloadGates } from './gates/registry.ts';
import { gatherEvidence, type Sources } from './gather.ts';
import type { Attestation } from './generated/attestation.ts';
import { judge } from './judge.ts';
import { type AttestOptions, checkOptions, type CheckOptions } from './options.ts';
import { findSigningKey } from './proof/key-store.ts';
import { parseSigningKey } from './proof/keys.ts';
import { seal, type SealOptions } from './proof/seal.ts';
import type { Judgement } from './verdict.ts';

/** The attestation, with what a local report may show and the attestation must not hold. */
export interface Examination {
  evidence: Evidence;
  judgement: Judgement;
  attestation: Attestation;
}

/** The whole job: read the evidence, judge it, and seal the verdict. With a key, only commits are judged. */
export async function examine(options: CheckOptions, sealing: SealOptions): Promise<Examination> {
  checkOptions(options);
  const { repo, base, head, staged, description, ...rest } = options;
  const uncommitted = sealing.key || head ? undefined : staged ? 'staged' : 'all';
  const pullRequest = description === undefined ? undefined : { description };

  async function examineIn(repository?: Sources['repository']): Promise<Examination> {
    if (repository) void preloadGates(['G1_SECURITY', 'G5_ANTI_REWARD_HACK']);
    const evidence = await gatherEvidence({ ...rest, repository, base, head, uncommitted, pullRequest });
    const judgement = await judge(evidence);
    refuseEmpty(evidence, judgement);
    return { evidence, judgement, attestation: seal(evidence, judgement, sealing) };
  }
  const namesRepository = staged === true || (repo ?? base ?? head) !== undefined;
  return namesRepository ? withRepository(repo ?? '.', examineIn) : examineIn();
}

/** Judges runs and commits, and signs the verdict. */
export async function attest({ key, ...options }: AttestOptions): Promise<Attestation> {
  return (await examine(options, { origin: 'library', key: await signingKey(key) })).attestation;
}

/** The same gates, unsigned. Without `head`, a repository's uncommitted work is judged too. */
export async function check(options: CheckOptions): Promise<Attestation> {
  return (await examine(options, { origin: 'library' })).attestation;
}

async function signingKey(given: AttestOptions['key']): Promise<SealOptions['key']> {
  if (given !== undefined) return typeof given === 'string' ? parseSigningKey(given, 'key') : given;
  const { key, notice } = await findSigningKey();
  if (notice) process.emitWarning(notice, 'Aegis');
  return key;
}

/** A pass with nothing behind it would mislead. */
function refuseEmpty({ runs, change }: Evidence, { gate_verdicts }: Judgement): void {
  if (!runs.length && change && spansNoCommit(change)) {
    throw new AegisError('nothing to judge: the head has no commit that the base lacks. Check --base and --head.');
  }
  if (!change && gate_verdicts.every(({ status }) => status === 'not_evaluated')) {
    throw new AegisError(
      'nothing to judge: no gate has any evidence. Give a run with its steps, or a change with --base and --head.',
    );
  }
}
