import { expect, test } from '@jest/globals';
import { isForbidden, rateLimitWait } from '../../src/action/api-error.ts';

const errorOf = (status: number, message: string, headers = {}) =>
  Object.assign(new Error(message), { status, request: {}, response: { headers } });

test.each([
  ['retry-after', errorOf(403, 'Slow down', { 'retry-after': '7' }), 7],
  ['a reset that has passed', errorOf(403, '', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' }), 0],
  ['a 429 with no advice', errorOf(429, ''), 60],
  ['a secondary limit with no advice', errorOf(403, 'You have exceeded a secondary rate limit.'), 60],
  ['a missing permission', errorOf(403, 'Not accessible', { 'x-ratelimit-remaining': '9' }), undefined],
])('the wait after %s', (_, error, seconds) => {
  expect([rateLimitWait(error), isForbidden(error)]).toEqual([seconds, seconds === undefined]);
});
