import { setTimeout as sleep } from 'node:timers/promises';
import { getInput } from '@actions/core';
import { context, getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import type { RestEndpointMethodTypes } from '@octokit/rest';
import { AegisError } from '../errors.ts';
import { rateLimitWait, statusOf } from './api-error.ts';
import { log } from './log.ts';

export type Pull = RestEndpointMethodTypes['pulls']['get']['response']['data'];
export type Comment = RestEndpointMethodTypes['issues']['listComments']['response']['data'][number];

/** The repository that the workflow runs in, and the means to reach it. */
export interface GitHub {
  api: ReturnType<typeof getOctokit>;
  token: string;
  repo: { owner: string; repo: string };
  /** `owner/name`. */
  name: string;
  event: string;
  runUrl: string;
}

export const FULL_PAGE = { per_page: 100 };

const LONGEST_WAIT_SECONDS = 300;
const RATE_LIMIT_RETRIES = 3;
const CLIENT_ERRORS = Array.from({ length: 100 }, (_, index) => 400 + index);

export function connect(): GitHub {
  const token = getInput('github-token');
  if (!token) throw new AegisError('the github-token input is empty. Leave it out to use the token of the job.');
  const { repo, serverUrl, runId, eventName } = context;
  const name = `${repo.owner}/${repo.repo}`;
  const api = getOctokit(token, { retry: { doNotRetry: CLIENT_ERRORS } }, retry);
  api.hook.wrap('request', (request, options) => withinRateLimit(() => request(options)));
  return { api, token, repo, name, event: eventName, runUrl: `${serverUrl}/${name}/actions/runs/${runId}` };
}

/** Octokit's throttling plugin obeys `retry-after` only with one wording of the error, and spaces out every write. */
async function withinRateLimit<Reply>(send: () => Reply | Promise<Reply>): Promise<Reply> {
  for (let retries = 0; ; retries++) {
    try {
      return await send();
    } catch (error) {
      const seconds = rateLimitWait(error) ?? Infinity;
      if (!(seconds <= LONGEST_WAIT_SECONDS) || retries === RATE_LIMIT_RETRIES) throw error;
      log(`GitHub's rate limit was reached. Trying again in ${seconds} s.`);
      await sleep(seconds * 1_000);
    }
  }
}

export async function getPull({ api, repo }: GitHub, number: number): Promise<Pull> {
  return (await api.rest.pulls.get({ ...repo, pull_number: number })).data;
}

export const listComments = ({ api, repo }: GitHub, number: number): Promise<Comment[]> =>
  api.paginate(api.rest.issues.listComments, { ...repo, issue_number: number, ...FULL_PAGE });

/** The commit at a ref such as `heads/main`, now. */
export async function tipOf({ api, repo }: GitHub, ref: string): Promise<string> {
  return (await api.rest.git.getRef({ ...repo, ref })).data.object.sha;
}

export async function canWrite({ api, repo }: GitHub, username: string): Promise<boolean> {
  try {
    const { data } = await api.rest.repos.getCollaboratorPermissionLevel({ ...repo, username });
    return data.permission === 'admin' || data.permission === 'write';
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}
