import { visible } from '../../report/inert.ts';
import { clipped } from '../../text.ts';
import { FULL_PAGE, type GitHub } from '../github.ts';
import { CONTEXT_PREFIX, statusContext } from '../status-context.ts';
import type { Subject } from '../subject.ts';

type State = 'pending' | 'success' | 'failure' | 'error';

const DESCRIPTION_LENGTH = 140;

export const postStatus = (github: GitHub, { head, target }: Subject, state: State, text: string): Promise<void> =>
  post(github, { sha: head, context: statusContext(target), state }, text);

/** Turns every status that Aegis has on a commit into an error, whatever its target. */
export async function withdrawStatuses(github: GitHub, sha: string, text: string): Promise<void> {
  const { api, repo } = github;
  const statuses = await api.paginate(api.rest.repos.listCommitStatusesForRef, { ...repo, ref: sha, ...FULL_PAGE });
  for (const context of new Set(statuses.map((status) => status.context))) {
    if (context.startsWith(CONTEXT_PREFIX)) await post(github, { sha, context, state: 'error' }, text);
  }
}

async function post(
  { api, repo, runUrl }: GitHub,
  status: { sha: string; context: string; state: State },
  text: string,
) {
  // GitHub refuses a description with a character that takes four bytes.
  const description = clipped(visible(text).replace(/[\u{10000}-\u{10ffff}]/gu, '?'), DESCRIPTION_LENGTH);
  await api.rest.repos.createCommitStatus({ ...repo, ...status, description, target_url: runUrl });
}
