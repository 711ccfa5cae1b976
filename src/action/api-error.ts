interface ApiError {
  status: number;
  message: string;
  request: { method: string; url: string };
  response?: { headers: Record<string, string | undefined> };
}

const DEFAULT_WAIT_SECONDS = 60;

const isApiError = (error: unknown): error is ApiError =>
  error instanceof Error && 'status' in error && 'request' in error;

export const statusOf = (error: unknown): number | undefined => (isApiError(error) ? error.status : undefined);

/** The seconds that GitHub asks for before the next try, if the error is a rate limit. */
export function rateLimitWait(error: unknown): number | undefined {
  if (!isApiError(error) || (error.status !== 403 && error.status !== 429)) return undefined;
  const headers = error.response?.headers ?? {};
  if (headers['retry-after']) return Number(headers['retry-after']);
  if (headers['x-ratelimit-remaining'] === '0') {
    return Math.max(0, Number(headers['x-ratelimit-reset']) + 1 - Math.floor(Date.now() / 1_000));
  }
  return error.status === 429 || /rate limit/i.test(error.message) ? DEFAULT_WAIT_SECONDS : undefined;
}

/** The token lacks a permission. A rate limit is a 403 too, and is not this. */
export const isForbidden = (error: unknown): boolean => statusOf(error) === 403 && rateLimitWait(error) === undefined;

/** A refusal by GitHub's API in words, with the permission that it asked for. */
export function describeApiError(error: unknown): string | undefined {
  if (!isApiError(error)) return undefined;
  const { status, message, request, response } = error;
  const permissions = isForbidden(error) && response?.headers['x-accepted-github-permissions'];
  const answer = response ? `GitHub answered ${status} to` : 'GitHub did not answer';
  const fix = permissions ? ` Give the job this permission: ${permissions}.` : '';
  return `${answer} ${request.method} ${new URL(request.url).pathname}: ${message}.${fix}`;
}
