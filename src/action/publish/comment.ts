import { isForbidden } from '../api-error.ts';
import type { Comment, GitHub } from '../github.ts';
import { warn } from '../log.ts';

const MARKER = '<!-- aegis certificate -->';
const WORKFLOW_LOGIN = 'github-actions[bot]';

/** GitHub takes 65,536 characters. Counting bytes is safe however it counts them. */
export const COMMENT_BYTES = 65_000;

/** Leaves Aegis with one comment on the pull request, which says `markdown`. */
export async function putComment(github: GitHub, number: number, comments: Comment[], markdown: string): Promise<void> {
  const { api, repo } = github;
  const body = `${MARKER}\n${markdown}`;
  try {
    const [own, ...repeats] = await ownComments(github, comments);
    if (own) await api.rest.issues.updateComment({ ...repo, comment_id: own.id, body });
    else await api.rest.issues.createComment({ ...repo, issue_number: number, body });
    // Two jobs that start together may each have posted one.
    for (const { id } of repeats) await api.rest.issues.deleteComment({ ...repo, comment_id: id });
  } catch (error) {
    if (!isForbidden(error)) throw error;
    warn('Could not comment: that needs pull-requests: write, which forks and Dependabot lack. See the job summary.');
  }
}

/** Anyone can write the marker, so the author has to match too. */
async function ownComments(github: GitHub, comments: Comment[]): Promise<Comment[]> {
  const marked = comments.filter(({ body }) => body?.startsWith(MARKER));
  const logins = [WORKFLOW_LOGIN];
  if (marked.some(({ user }) => user?.login !== WORKFLOW_LOGIN)) logins.push(...(await ownLogins(github)));
  return marked.filter(({ user }) => user && logins.includes(user.login));
}

/** Who the token is, for one that belongs to an app or a person. REST does not tell an app. */
async function ownLogins({ api }: GitHub): Promise<string[]> {
  const { viewer } = await api.graphql<{ viewer: { login: string } }>('query { viewer { login } }');
  return [viewer.login, `${viewer.login}[bot]`];
}
