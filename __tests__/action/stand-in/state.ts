import { createHash } from 'node:crypto';
import { git } from '../../support/sandbox.ts';

export const OWNER = 'Codertocat';
export const NAME = `${OWNER}/Hello-World`;
export const TOKEN = ['job', 'token', 'of', 'the', 'stand-in'].join('-');
export const RUN_ID = 500;
export const BOT = { login: 'github-actions[bot]', type: 'Bot' };

const POSTED = '2026-06-01T12:00:00Z';

export interface Repo {
  id: number;
  full_name: string;
  owner: { login: string };
  private: boolean;
  default_branch: string;
}

export interface Pull {
  number: number;
  state: string;
  body: string | null;
  user: { login: string };
  head: { sha: string; ref: string; repo: Repo };
  base: { ref: string; repo: Repo };
}

export interface Comment {
  id: number;
  body: string;
  user: { login: string; type: string };
  created_at: string;
  updated_at: string;
  performed_via_github_app?: object | null;
}

export interface Artifact {
  id: number;
  name: string;
  runId: number;
  bytes: Uint8Array;
  digest: string | null;
  expired: boolean;
  size_in_bytes: number;
}

export interface WorkflowRun {
  id: number;
  event: string;
  head_sha: string;
  status: string;
  conclusion: string | null;
  head_repository: { id: number };
}

export const repoOf = (login: string, id: number): Repo => ({
  id,
  full_name: `${login}/Hello-World`,
  owner: { login },
  private: false,
  default_branch: 'main',
});

/** What the stand-in knows. Tests arrange it beforehand and read it afterwards. */
export class State {
  /** Git repositories by `owner/name`. */
  readonly repositories = new Map<string, string>();
  readonly permissions = new Map([
    ['maintainer', 'admin'],
    ['writer', 'write'],
    ['agent', 'write'],
    ['helper[bot]', 'write'],
    ['reader', 'read'],
  ]);
  readonly pulls: Pull[] = [];
  comments: Comment[] = [];
  readonly statuses: { sha: string; context: string; state: string; description: string }[] = [];
  readonly artifacts: Artifact[] = [];
  readonly runs: WorkflowRun[] = [];
  readonly reruns: number[] = [];
  readonly storedBundles: unknown[] = [];
  /** Whom the token belongs to. */
  viewer = BOT;
  readOnly = false;
  #lastId = 0;

  constructor(origin: string) {
    this.repositories.set(NAME, origin);
  }

  tipOf(ref: string): string {
    const pull = this.pulls.find(({ number }) => ref === `pull/${number}/head`);
    return pull?.head.sha ?? git(this.repositories.get(NAME)!, 'rev-parse', `refs/${ref}`);
  }

  comment(login: string, body: string, rest: Partial<Comment> = {}): Comment {
    const user = { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
    const comment = { id: ++this.#lastId, body, user, created_at: POSTED, updated_at: POSTED, ...rest };
    this.comments.push(comment);
    return comment;
  }

  artifact(name: string, bytes: Uint8Array, rest: Partial<Artifact> = {}): void {
    const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
    const id = ++this.#lastId;
    this.artifacts.push({
      id,
      name,
      bytes,
      digest,
      runId: RUN_ID,
      expired: false,
      size_in_bytes: bytes.length,
      ...rest,
    });
  }

  workflowRun(id: number, head_sha: string, rest: Partial<WorkflowRun> = {}): WorkflowRun {
    const finished = { status: 'completed', conclusion: 'failure' };
    const run = { id, head_sha, event: 'pull_request', head_repository: { id: 1 }, ...finished, ...rest };
    this.runs.push(run);
    return run;
  }

  /** What a required check would see on a commit: the last state under each name. */
  statusesOf(sha: string): Record<string, string> {
    const own = this.statuses.filter((status) => status.sha === sha);
    return Object.fromEntries(own.map(({ context, state }) => [context, state]));
  }
}
