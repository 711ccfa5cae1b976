import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { examine } from './examine.ts';
import { reportFailure } from './failure.ts';
import type { GitHub } from './github.ts';
import { readInputs } from './inputs.ts';
import { warn } from './log.ts';
import { publish } from './publish/publish.ts';
import type { Subject } from './subject.ts';

export type Outcome = 'passed' | 'blocked' | 'error';

/** Judges one subject and reports it everywhere. A failure is reported in the same places. */
export async function check(github: GitHub, subject: Subject): Promise<Outcome> {
  const temp = process.env.RUNNER_TEMP ?? tmpdir();
  const scratch = await mkdtemp(join(temp, 'aegis-work-'));
  try {
    const job = { github, subject, inputs: readInputs(), scratch };
    if (job.inputs.key && (github.event === 'pull_request' || github.event === 'merge_group')) {
      warn('A pull request can edit this workflow and take the signing key. Keep the key in the hardened set-up.');
    }
    const examination = await examine(job);
    await publish(job, examination, await mkdtemp(join(temp, 'aegis-')));
    return examination.attestation.overall_passed ? 'passed' : 'blocked';
  } catch (error) {
    await reportFailure(github, subject, error);
    return 'error';
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
