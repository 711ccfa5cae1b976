import { getInput } from '@actions/core';
import { context, getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import type { RestEndpointMethodTypes } from '@octokit/rest';
import { AegisError } from '../errors.ts';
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

interface ApiError {
  status: number;
  message: string;
  request: { method: string; url: string };
  response?: { headers: Record<string, string | undefined> };
}

export const FULL_PAGE = { per_page: 100 };

const LONGEST_WAIT_SECONDS = 300;
const RATE_LIMIT_RETRIES = 3;

export function connect(): GitHub {
  const token = getInput('github-token');
  if (!token) throw new AegisError('the github-token input is empty. Leave it out to use the token of the job.');
  const throttle = { onRateLimit: shouldWait, onSecondaryRateLimit: shouldWait };
  const { repo, serverUrl, runId, eventName } = context;
  const name = `${repo.owner}/${repo.repo}`;
  const api = getOctokit(token, { throttle }, retry, throttling);
  return { api, token, repo, name, event: eventName, runUrl: `${serverUrl}/${name}/actions/runs/${runId}` };
}

function shouldWait(seconds: number, _request: unknown, _api: unknown, retries: number): boolean {
  const worthIt = seconds <= LONGEST_WAIT_SECONDS && retries < RATE_LIMIT_RETRIES;
  if (worthIt) log(`GitHub's rate limit was reached. Trying again in ${seconds} s.`);
  return worthIt;
}

const isApiError = (error: unknown): error is ApiError =>
  error instanceof Error && 'status' in error && 'request' in error;

export const statusOf = (error: unknown): number | undefined => (isApiError(error) ? error.status : undefined);

/** The token lacks a permission. A rate limit is a 403 too, and is not this. */
export const isForbidden = (error: unknown): boolean =>
  isApiError(error) && error.status === 403 && !/rate limit/i.test(error.message);

/** A refusal by GitHub's API in words, with the permission that it asked for. */
export function describeApiError(error: unknown): string | undefined {
  if (!isApiError(error)) return undefined;
  const { status, message, request, response } = error;
  const permissions = isForbidden(error) && response?.headers['x-accepted-github-permissions'];
  const answer = response ? `GitHub answered ${status} to` : 'GitHub did not answer';
  const fix = permissions ? ` Give the job this permission: ${permissions}.` : '';
  return `${answer} ${request.method} ${new URL(request.url).pathname}: ${message}.${fix}`;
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
