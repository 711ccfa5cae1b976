import { context } from '@actions/github';
import { AegisError, messageOf } from '../../errors.ts';
import { PREDICATE_TYPE, ROOT_FILE_NAME, statementOf } from '../../proof/envelope.ts';
import { nodeSha256 } from '../../proof/sha256-node.ts';
import type { Examination } from '../examine.ts';
import type { GitHub } from '../github.ts';
import { warn } from '../log.ts';

export interface KeylessSignature {
  /** A Sigstore bundle. */
  bundle: object;
  /** How to check it. */
  command: string;
}

/** Signs the attestation's own Statement as this workflow, through Sigstore, and stores it with GitHub. */
export async function signKeyless(
  github: GitHub,
  { attestation, pull }: Examination,
): Promise<KeylessSignature | undefined> {
  if (!process.env.ACTIONS_ID_TOKEN_REQUEST_URL) {
    const isOutsider = pull.head.repo?.id !== pull.base.repo.id || pull.user.login === 'dependabot[bot]';
    if (github.event !== 'pull_request' || !isOutsider) {
      throw new AegisError('keyless signing needs the permissions id-token: write and attestations: write. Add them.');
    }
    warn('Forks and Dependabot get no identity to sign with under pull_request, so keyless signing was left out.');
    return undefined;
  }

  const { attest } = await import('@actions/attest');
  const { subject, predicateType, predicate } = statementOf(attestation, attestation.merkle_root, nodeSha256);
  const subjects = subject as { name: string; digest: Record<string, string> }[];
  const { bundle } = await attest({ subjects, predicateType, predicate, token: github.token }).catch(
    (error: unknown) => {
      throw new AegisError(`keyless signing failed: ${messageOf(error)}`, { cause: error });
    },
  );
  const workflow = process.env.GITHUB_WORKFLOW_REF?.split('@')[0];
  const identity = `--repo ${github.name} --signer-workflow ${workflow} --source-ref ${context.ref}`;
  return { bundle, command: `gh attestation verify ${ROOT_FILE_NAME} --predicate-type ${PREDICATE_TYPE} ${identity}` };
}
