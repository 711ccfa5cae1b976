import { createRequire } from 'node:module';
import { isRecord } from '../../../src/json.ts';
import type { Comment, Pull } from './state.ts';

export interface Event {
  name: string;
  payload: object;
}

const EXAMPLES = createRequire(import.meta.url)('@octokit/webhooks-examples') as {
  name: string;
  examples: { action: string }[];
}[];

function merged(base: unknown, changes: unknown): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes;
  const members = Object.entries(changes).map(([key, member]) => [key, merged(base[key], member)]);
  return { ...base, ...Object.fromEntries(members) };
}

/** A payload that GitHub really sent, with the members that tie it to the test changed. */
export function event(name: string, action: string, changes: object = {}): Event {
  const { examples } = EXAMPLES.find((webhook) => webhook.name === name)!;
  const example = examples.find((candidate) => candidate.action === action) ?? examples[0];
  return { name, payload: merged(example, { action, ...structuredClone(changes) }) as object };
}

export const pullRequest = (pull: Pull, action = 'synchronize'): Event =>
  event('pull_request', action, { number: pull.number, pull_request: pull });

export const workflowRun = ({ head }: Pull, changes = {}): Event =>
  event('workflow_run', 'completed', {
    workflow_run: {
      event: 'pull_request',
      head_sha: head.sha,
      head_branch: head.ref,
      head_repository: head.repo,
      pull_requests: [],
      ...changes,
    },
  });

export const issueComment = ({ number }: Pull, comment: Comment, action = 'created', changes = {}): Event =>
  event('issue_comment', action, { issue: { number, pull_request: {} }, comment, ...changes });

export const queueBranch = ({ number, base }: Pull, stackedOn: string): string =>
  `gh-readonly-queue/${base.ref}/pr-${number}-${stackedOn}`;

export const mergeGroup = (pull: Pull, base_sha: string, head_sha: string): Event =>
  event('merge_group', 'checks_requested', {
    merge_group: { base_sha, head_sha, head_ref: `refs/heads/${queueBranch(pull, base_sha)}` },
  });
