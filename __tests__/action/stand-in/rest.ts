import { operations } from './openapi.ts';
import type { State } from './state.ts';

/** A request's parameters and body, already checked against the description. */
type Given = Record<string, string & number>;

export interface Answer {
  status: number;
  body?: unknown;
  /** A list to send a page at a time, bare or under `listKey`. */
  list?: unknown[];
  listKey?: string;
  /** A path on the storage server. */
  redirect?: string;
}

const ok = (body: unknown): Answer => ({ status: 200, body });
const listed = (list: unknown[], listKey?: string): Answer => ({ status: 200, list, listKey });

const runsOf = ({ runs }: State, { head_sha }: Given) =>
  listed(
    runs.filter((run) => run.head_sha === head_sha),
    'workflow_runs',
  );

function checkLength(text: string, limit: number): void {
  if (text.length > limit) throw new Error(`GitHub refuses ${text.length} characters where it takes ${limit}`);
}

/** GitHub's behaviour, by operation. */
export const HANDLERS = {
  'pulls/get': ({ pulls }, { pull_number }) => ok(pulls.find(({ number }) => number === pull_number)),
  'pulls/list': ({ pulls }, { state, head, base }) =>
    listed(
      pulls
        .filter((pull) => pull.state === state && (!base || pull.base.ref === base))
        .filter((pull) => !head || head === `${pull.head.repo.owner.login}:${pull.head.ref}`),
    ),
  'git/get-ref': (state, { ref }) => ok({ ref: `refs/${ref}`, object: { type: 'commit', sha: state.tipOf(ref!) } }),
  'repos/get-collaborator-permission-level': ({ permissions }, { username }) =>
    permissions.has(username!) ? ok({ permission: permissions.get(username!) }) : { status: 404 },

  'issues/list-comments': ({ comments }) => listed(comments),
  'issues/create-comment': (state, { body }) => {
    checkLength(body!, 65_536);
    return { status: 201, body: state.comment(state.viewer.login, body!) };
  },
  'issues/update-comment': ({ comments }, { comment_id, body }) => {
    checkLength(body!, 65_536);
    return ok(
      Object.assign(
        comments.find(({ id }) => id === comment_id)!,
        { body },
      ),
    );
  },
  'issues/delete-comment': (state, { comment_id }) => {
    state.comments = state.comments.filter(({ id }) => id !== comment_id);
    return { status: 204 };
  },

  'repos/create-commit-status': ({ statuses }, { sha, context, state, description }) => {
    checkLength(description!, 140);
    statuses.push({ sha: sha!, context: context!, state: state!, description: description! });
    return { status: 201, body: { context, state, description } };
  },
  'repos/list-commit-statuses-for-ref': ({ statuses }, { ref }) =>
    listed(statuses.flatMap(({ sha, ...status }) => (sha === ref ? [status] : [])).reverse()),
  'repos/create-attestation': ({ storedBundles }, { bundle }) => ({
    status: 201,
    body: { id: storedBundles.push(bundle) },
  }),

  'actions/list-workflow-runs-for-repo': runsOf,
  'actions/list-workflow-runs': (state, given) => {
    if (given.workflow_id !== 'aegis.yml') throw new Error(`there is no workflow ${given.workflow_id}`);
    return runsOf(state, given);
  },
  'actions/get-workflow-run': ({ runs }, { run_id }) => ok(runs.find(({ id }) => id === run_id)),
  'actions/re-run-workflow': ({ runs, reruns }, { run_id }) => {
    if (runs.find(({ id }) => id === run_id)?.status !== 'completed') throw new Error('that run is still going');
    reruns.push(run_id!);
    return { status: 201 };
  },
  'actions/list-workflow-run-artifacts': ({ artifacts }, { run_id, name }) =>
    listed(
      artifacts.flatMap(({ runId, bytes, ...rest }) => (runId === run_id && rest.name === name ? [rest] : [])),
      'artifacts',
    ),
  'actions/download-artifact': ({ artifacts }, { artifact_id }) =>
    artifacts.find(({ id }) => id === artifact_id)?.expired
      ? { status: 410 }
      : { status: 302, redirect: `/download/${artifact_id}` },
} satisfies Record<string, (state: State, given: Given) => Answer>;

export type OperationId = keyof typeof HANDLERS;

export const OPERATIONS = operations(Object.keys(HANDLERS));

export const answer = (id: string, state: State, given: object): Answer =>
  HANDLERS[id as OperationId](state, given as Given);
