import { setTimeout as sleep } from 'node:timers/promises';
import { AegisError } from '../errors.ts';
import { FULL_PAGE, type GitHub } from './github.ts';
import { log } from './log.ts';
import type { Subject } from './subject.ts';

// A commit has a run for each edit of its pull request, and for each other pull request that it heads.
const RUNS_TO_REPEAT = 5;
const WAITS_SECONDS = [1, 2, 4, 8, 15, 30, 60, 60, 60, 60];

/**
 * The job of a comment belongs to the default branch and cannot satisfy a required check.
 * So it runs the pull request's own job again, which then reads the comment.
 */
export async function rerunChecks(github: GitHub, { head }: Subject): Promise<void> {
  const { api, repo } = github;
  const workflow_id = /\/workflows\/([^@]+)@/.exec(process.env.GITHUB_WORKFLOW_REF ?? '')?.[1] ?? '';
  const all = await api.paginate(api.rest.actions.listWorkflowRuns, {
    ...repo,
    workflow_id,
    head_sha: head,
    ...FULL_PAGE,
  });
  // A run that waits for a maintainer's approval must not be started by a comment.
  const runs = all.filter(
    ({ event, conclusion }) => event.startsWith('pull_request') && conclusion !== 'action_required',
  );
  if (!runs.length) {
    throw new AegisError(
      `${workflow_id} has no run for this pull request's head to repeat. Approve its run if one is waiting; in the hardened set-up, set commit-status: true.`,
    );
  }
  // Oldest first, so that the newest run still has the last word.
  for (const { id, status } of runs.sort((a, b) => a.id - b.id).slice(-RUNS_TO_REPEAT)) {
    if (status !== 'completed') await waitForEnd(github, id);
    await api.rest.actions.reRunWorkflow({ ...repo, run_id: id });
    log(`Started workflow run ${id} again.`);
  }
}

/** GitHub repeats only a finished run, and one in progress may have read the comments already. */
async function waitForEnd({ api, repo }: GitHub, run_id: number): Promise<void> {
  for (const seconds of WAITS_SECONDS) {
    await sleep(seconds * 1_000);
    if ((await api.rest.actions.getWorkflowRun({ ...repo, run_id })).data.status === 'completed') return;
  }
  throw new AegisError(`workflow run ${run_id} is still going. When it ends, comment \`/aegis check\`.`);
}
