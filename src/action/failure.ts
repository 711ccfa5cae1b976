import { setFailed } from '@actions/core';
import { AegisError, messageOf } from '../errors.ts';
import { inertLine } from '../report/inert.ts';
import { blocks, code, prose } from '../report/markdown-text.ts';
import { redactSecrets } from '../secrets/redact.ts';
import { clipped } from '../text.ts';
import { describeApiError } from './api-error.ts';
import { getPull, type GitHub, listComments } from './github.ts';
import { wantsStatus } from './inputs.ts';
import { warn } from './log.ts';
import { putComment } from './publish/comment.ts';
import { postStatus, withdrawStatuses } from './publish/status.ts';
import { writeSummary } from './publish/summary.ts';
import { headOfEvent, isCurrent, type Subject } from './subject.ts';

const CAUSE_LENGTH = 2_000;

/** Fails the job, and puts the cause wherever an earlier pass may stand. */
export async function reportFailure(github: GitHub, subject: Subject, error: unknown): Promise<void> {
  const cause = fail(error);
  const notice = noticeOf(cause, `Commit ${code(subject.head)} has no verdict. See [the job](${github.runUrl}).`);
  await tryTo('set the commit status', async () => {
    if (wantsStatus()) await postStatus(github, subject, 'error', `Could not finish: ${cause}`);
  });
  await tryTo('write the summary', () => writeSummary(notice));
  await tryTo('update the comment', async () => {
    const pull = await getPull(github, subject.number).catch(() => undefined);
    if (pull && !isCurrent(pull, subject)) return;
    await putComment(github, subject.number, await listComments(github, subject.number), notice);
  });
}

/** The same for a failure that came before it was known which pull request, or which target, was meant. */
export async function reportEarlyFailure(github: GitHub | undefined, error: unknown): Promise<void> {
  const cause = fail(error);
  await tryTo('write the summary', () => writeSummary(noticeOf(cause)));
  await tryTo('withdraw earlier commit statuses', async () => {
    const head = github && (await headOfEvent(github));
    if (head) await withdrawStatuses(github, head, `Could not finish: ${cause}`);
  });
}

function fail(error: unknown): string {
  const cause = causeOf(error);
  setFailed(inertLine(`Aegis could not finish: ${cause}`));
  return cause;
}

function causeOf(error: unknown): string {
  const message = error instanceof AegisError ? error.message : (describeApiError(error) ?? messageOf(error));
  return clipped(redactSecrets(message), CAUSE_LENGTH);
}

const noticeOf = (cause: string, details?: string): string =>
  blocks('## ❌ Aegis: Could not finish', `Cause: ${prose(cause)}`, details);

/** One place that cannot be reached must not keep the failure from the others. */
async function tryTo(task: string, work: () => Promise<void>): Promise<void> {
  await work().catch((error: unknown) => warn(`Could not ${task}: ${causeOf(error)}`));
}
