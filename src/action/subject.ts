import { context } from '@actions/github';
import { AegisError } from '../errors.ts';
import { canWrite, FULL_PAGE, getPull, type GitHub, type Pull, tipOf } from './github.ts';
import { isCommand } from './waiver-command.ts';

/** One commit, judged for one target branch. Both are fixed when the job starts, whatever happens meanwhile. */
export interface Subject {
  /** The pull request's number. */
  number: number;
  head: string;
  target: string;
  /** In a merge queue, the commit that this entry is stacked on. */
  queueBase?: string;
}

type PullSummary = Pick<Pull, 'number'> & { head: { sha: string }; base: { ref: string } };

/** The parts of the webhook payloads that are read. */
interface Payload {
  pull_request: PullSummary & { merged?: boolean };
  merge_group: { head_sha: string; head_ref: string; base_sha: string };
  workflow_run: {
    event: string;
    head_sha: string;
    head_branch: string;
    head_repository: { owner: { login: string } } | null;
  };
  issue: { number: number; pull_request?: object };
  comment: { body: string; user: { login: string } };
  changes?: { body?: { from: string } };
}

const QUEUE_BRANCH = /^(?:refs\/heads\/)?gh-readonly-queue\/(.+)\/pr-(\d+)-([0-9a-f]{40,64})$/;

const payload = () => context.payload as unknown as Payload;

/** What the event asks to have judged. */
export async function findSubjects(github: GitHub): Promise<Subject[]> {
  const { pull_request, merge_group, workflow_run } = payload();
  switch (github.event) {
    case 'pull_request':
    case 'pull_request_target':
      // The job is named after the payload's target, so that is the one to judge, even in a re-run after a retarget.
      return pull_request.merged ? [] : [subjectOf(pull_request)];
    case 'merge_group':
      return [{ ...queueEntry(merge_group.head_ref, merge_group.head_sha), queueBase: merge_group.base_sha }];
    case 'workflow_run':
      return workflow_run.event === 'merge_group'
        ? [queueEntry(workflow_run.head_branch, workflow_run.head_sha)]
        : pullsOfRun(github, workflow_run);
    case 'issue_comment':
      return pullOfComment(github, payload());
    default:
      throw new AegisError(
        `a ${github.event} event has no pull request. Run Aegis on pull_request, pull_request_target, merge_group, workflow_run or issue_comment.`,
      );
  }
}

/** The commit that the event is about, for when its pull request could not be found. */
export async function headOfEvent(github: GitHub): Promise<string | undefined> {
  const { pull_request, merge_group, workflow_run, issue } = payload() as Partial<Payload>;
  if (issue?.pull_request) return tipOf(github, `pull/${issue.number}/head`);
  return pull_request?.head.sha ?? (merge_group ?? workflow_run)?.head_sha;
}

/** Whether the pull request is still open, with this head and this target. */
export const isCurrent = (pull: Pull, { head, target, queueBase }: Subject): boolean =>
  pull.state === 'open' && pull.base.ref === target && (queueBase !== undefined || pull.head.sha === head);

const subjectOf = ({ number, head, base }: PullSummary): Subject => ({ number, head: head.sha, target: base.ref });

function queueEntry(branch: string, head: string): Subject {
  const [, target, number, queueBase] = QUEUE_BRANCH.exec(branch) ?? [];
  if (!target) throw new AegisError(`${branch}: is not named like a merge queue's branch, so it has no pull request.`);
  return { number: Number(number), head, target, queueBase };
}

/** The payload's own list is empty for forks, and may name pull requests that did not cause the run. */
async function pullsOfRun({ api, repo }: GitHub, run: Payload['workflow_run']): Promise<Subject[]> {
  if (!run.head_repository) return [];
  const head = `${run.head_repository.owner.login}:${run.head_branch}`;
  const pulls = await api.paginate(api.rest.pulls.list, { ...repo, state: 'open', head, ...FULL_PAGE });
  return pulls.filter((pull) => pull.head.sha === run.head_sha).map(subjectOf);
}

async function pullOfComment(github: GitHub, { issue, comment, changes }: Payload): Promise<Subject[]> {
  if (!issue.pull_request || !(isCommand(comment.body) || isCommand(changes?.body?.from))) return [];
  const pull = await getPull(github, issue.number);
  if (pull.state !== 'open') return [];
  // A passer-by cannot make the check run again.
  const { login } = comment.user;
  return login === pull.user.login || (await canWrite(github, login)) ? [subjectOf(pull)] : [];
}
