import { setFailed, setOutput } from '@actions/core';
import { ROOT_FILE_NAME, rootFile } from '../../proof/envelope.ts';
import { headline } from '../../report/findings.ts';
import { type MarkdownOptions, renderMarkdown } from '../../report/markdown.ts';
import { renderSarif } from '../../report/sarif.ts';
import type { Examination } from '../examine.ts';
import { wantsStatus } from '../inputs.ts';
import { log } from '../log.ts';
import type { Job } from '../sources.ts';
import { isCurrent } from '../subject.ts';
import { annotate } from './annotations.ts';
import { COMMENT_BYTES, putComment } from './comment.ts';
import { ResultFiles } from './files.ts';
import { signKeyless } from './keyless.ts';
import { postStatus } from './status.ts';
import { SUMMARY_BYTES, writeSummary } from './summary.ts';

const REFUSALS_SHOWN = 5;

/** Reports a verdict everywhere. The status comes last, so that it says "passed" only when all else has worked. */
export async function publish(job: Job, examination: Examination, dir: string): Promise<void> {
  const { github, subject, inputs } = job;
  const { attestation, pull, comments, refusals } = examination;
  const excused = inputs.reportOnly && !attestation.overall_passed;
  const notes = [
    ...(excused ? ['Report only: this does not fail the check.'] : []),
    ...refusals.slice(-REFUSALS_SHOWN),
  ];
  const files = new ResultFiles(dir);
  const options = { notes, ...(await keepProof(job, examination, files)) };

  annotate(attestation, inputs.reportOnly);
  const certificate = await renderMarkdown(attestation, { ...options, maxBytes: SUMMARY_BYTES });
  await files.add('certificate-path', 'certificate.md', certificate);
  await files.add('sarif-path', 'aegis.sarif', await renderSarif(attestation));
  await writeSummary(certificate);

  // The comment is about the pull request as it is now. A merge queue speaks there only to say why it refused.
  if (isCurrent(pull, subject) && !(subject.queueBase && attestation.overall_passed)) {
    const markdown = await renderMarkdown(attestation, { ...options, maxBytes: COMMENT_BYTES });
    await putComment(github, subject.number, comments, markdown);
  }

  const fails = !attestation.overall_passed && !excused;
  const verdict = `${excused ? 'Report only: ' : ''}${headline(attestation)}`;
  if (wantsStatus()) await postStatus(github, subject, fails ? 'failure' : 'success', verdict);
  (fails ? setFailed : log)(`Aegis: ${verdict}`);
}

/** Saves, signs and uploads what an auditor needs, and returns what the certificate should say of it. */
async function keepProof(
  { github, inputs }: Job,
  examination: Examination,
  files: ResultFiles,
): Promise<MarkdownOptions> {
  const { attestation } = examination;
  setOutput('root', attestation.merkle_root);
  await files.add('attestation-path', 'attestation.json', attestation);
  await files.add('root-path', ROOT_FILE_NAME, rootFile(attestation.merkle_root));
  const keyless = inputs.keyless ? await signKeyless(github, examination) : undefined;
  if (keyless) await files.add('sigstore-bundle-path', 'aegis.sigstore.json', keyless.bundle);
  const attestationUrl = inputs.upload ? await files.upload(github, attestation) : undefined;
  return { attestationUrl, keylessCommand: keyless?.command };
}
