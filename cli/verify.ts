import type { Command } from 'commander';
import { AegisError } from '../src/errors.ts';
import type { Attestation } from '../src/generated/attestation.ts';
import type { Replay } from '../src/proof/replay.ts';
import type { Trust } from '../src/proof/trust.ts';
import { verify } from '../src/proof/verify.ts';
import { contextClaims, verdictClaims } from '../src/report/claims.ts';
import { headline } from '../src/report/findings.ts';
import {
  addVerificationOptions,
  claimLines,
  conclude,
  readForVerifying,
  type VerificationFlags,
} from './verification.ts';

interface Flags extends VerificationFlags {
  replay?: boolean;
  run?: string[];
  repo?: string;
  policy?: string;
}

export function define(command: Command): void {
  addVerificationOptions(command.argument('<attestation>', 'an attestation, or - for standard input'))
    .option('--replay', 'judge the evidence again, and require the same digests and verdicts')
    .option('--run <file>', 'a run for the replay; repeat it for several', (run, runs: string[] = []) => [...runs, run])
    .option('--repo <dir>', 'the repository for the replay (default: this folder)')
    .option('--policy <file>', 'the policy file for the replay, if it names a facts file')
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { run: runs, repo, policy } = flags;
  if (!flags.replay && (runs ?? repo ?? policy) !== undefined) {
    throw new AegisError('--run, --repo and --policy are read only by a replay. Add --replay.');
  }
  const { text, options } = await readForVerifying(path, flags);
  const result = verify(text, options);
  if (!flags.replay || !result.authentic) return conclude(result, flags, (document) => describe(document, options));

  const replay = await (await import('../src/proof/replay.ts')).replay(result.document, { runs, repo, policy });
  const confirmed = !replay.differences.length;
  const replayed = { ...result, passed: result.passed && confirmed, replay };
  const lines = (document: Attestation) => [...describeReplay(replay), '', ...describe(document, options)];
  conclude(replayed, { ...flags, anyVerdict: flags.anyVerdict && confirmed }, lines);
}

const describe = (attestation: Attestation, trust: Trust): string[] => [
  `AUTHENTIC attestation. ${headline(attestation)}.`,
  '',
  ...claimLines(verdictClaims(attestation.gate_verdicts)),
  '',
  ...claimLines(contextClaims(attestation, trust)),
];

const describeReplay = ({ differences, notes }: Replay): string[] => [
  differences.length
    ? 'NOT VERIFIED. The replay differs from the attestation:'
    : 'REPLAYED. The digests match, and the signed verdicts follow from this evidence.',
  ...differences.map((difference) => `  ${difference}`),
  ...notes.map((note) => `  Note: ${note}`),
];
