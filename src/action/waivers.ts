import type { Waiver } from '../evidence.ts';
import type { Policy } from '../policy/policy.ts';
import { redactSecrets } from '../secrets/redact.ts';
import { clipped, counted } from '../text.ts';
import type { Comment } from './github.ts';
import { parseWaivers } from './waiver-command.ts';

export interface WaiverRules {
  policy: Policy['waivers'];
  /** The login of the pull request's author. */
  author: string;
  canWrite(login: string): Promise<boolean>;
}

export interface ResolvedWaivers {
  waivers: Waiver[];
  /** Why the other waivers do not count, oldest first. */
  refusals: string[];
}

type WaiverComment = Pick<Comment, 'body' | 'user' | 'created_at' | 'updated_at' | 'performed_via_github_app'>;

const REASON_LENGTH = 500;

const sameLogin = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The findings that the comments waive. An id changes with the offending content, so a waiver lapses by itself. */
export async function resolveWaivers(comments: readonly WaiverComment[], rules: WaiverRules): Promise<ResolvedWaivers> {
  const reasonsByFinding = new Map<string, Map<string, string>>();
  const refusals = new Set<string>();
  for (const comment of comments) {
    const commands = parseWaivers(comment.body);
    if (!commands.length || !comment.user) continue;
    const { login } = comment.user;
    const objection = await objectionTo(comment, login, rules);
    for (const { findings, reason } of commands) {
      const fault =
        objection ?? (!findings.length ? 'it names no finding' : !reason ? 'it gives no reason' : undefined);
      if (fault) refusals.add(`A waiver from \`${login}\` does not count: ${fault}.`);
      for (const finding of fault ? [] : findings) {
        const reasons = reasonsByFinding.get(finding) ?? new Map<string, string>();
        reasonsByFinding.set(finding, reasons.set(login, clipped(redactSecrets(reason), REASON_LENGTH)));
      }
    }
  }

  const required = rules.policy?.required ?? 1;
  const waivers: Waiver[] = [];
  for (const [finding, reasons] of reasonsByFinding) {
    const missing = required - reasons.size;
    if (missing > 0)
      refusals.add(`The waiver of \`${finding}\` needs ${counted(missing, 'more person', 'more people')}.`);
    else waivers.push({ finding, by: [...reasons.keys()], reason: [...new Set(reasons.values())].join('; ') });
  }
  return { waivers, refusals: [...refusals] };
}

async function objectionTo(comment: WaiverComment, login: string, rules: WaiverRules): Promise<string | undefined> {
  const { allow_author, approvers } = rules.policy ?? {};
  // An agent that holds a person's token for an app comments under that person's name.
  if (comment.user?.type !== 'User' || comment.performed_via_github_app) return 'a bot or an app posted it';
  // Anyone with write access can edit anyone's comment.
  if (comment.updated_at !== comment.created_at) return 'it was edited, so post it again';
  if (!allow_author && sameLogin(login, rules.author)) return "policy does not let the pull request's author waive";
  if (approvers && !approvers.some((approver) => sameLogin(approver.replace(/^@/, ''), login))) {
    return 'policy does not name them as an approver';
  }
  return (await rules.canWrite(login)) ? undefined : 'they lack write access';
}
