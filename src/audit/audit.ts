import { diffTrees } from '../change/git/diff.ts';
import { emptyTree } from '../change/git/range.ts';
import type { Commit, Repository } from '../change/git/repository.ts';
import { AegisError, messageOf } from '../errors.ts';
import type { Evidence } from '../evidence.ts';
import { gatherEvidence, type Sources } from '../gather.ts';
import { judge } from '../judge.ts';
import { redactSecrets } from '../secrets/redact.ts';
import type { Judgement } from '../verdict.ts';

/** A commit with its judgement, or with why it has none. */
export interface AuditedCommit {
  commit: string;
  subject: string;
  judgement?: Judgement;
  error?: string;
}

/** One of `count` equal parts, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

type PolicySources = Pick<Sources, 'policy' | 'preset'>;

// Git reads the next commits while this process judges one.
const READ_AHEAD = 3;

/** The first-parent commits of a range as git spells it, newest first. */
export async function listCommits(repository: Repository, range: string, { index, count }: Shard): Promise<string[]> {
  const listing = await repository.run(['rev-list', '--first-parent', '--end-of-options', range, '--']);
  const commits = listing.split('\n').filter(Boolean);
  if (!commits.length)
    throw new AegisError(`${range}: holds no commits. Write the older end first, as in main~50..main.`);
  return commits.filter((_, position) => position % count === index - 1);
}

/** Judges each commit against its first parent, as `check --base PARENT --head COMMIT` would. */
export async function* audit(
  repository: Repository,
  commits: readonly string[],
  sources: PolicySources,
): AsyncGenerator<AuditedCommit> {
  const started: Promise<AuditedCommit>[] = [];
  for (const commit of commits) {
    started.push(auditCommit(repository, commit, sources));
    if (started.length > READ_AHEAD) yield* started.splice(0, 1);
  }
  yield* started;
}

async function auditCommit(repository: Repository, id: string, sources: PolicySources): Promise<AuditedCommit> {
  let subject = '';
  try {
    const commit = await repository.resolveCommit(id);
    subject = redactSecrets(commit.subject);
    return { commit: id, subject, judgement: await judge(await evidenceFor(repository, commit, sources)) };
  } catch (error) {
    return { commit: id, subject, error: redactSecrets(messageOf(error)) };
  }
}

async function evidenceFor(
  repository: Repository,
  { id, parents: [parent] }: Commit,
  sources: PolicySources,
): Promise<Evidence> {
  if (parent) return gatherEvidence({ ...sources, repository, base: parent, head: id });
  const change = await diffTrees(repository, await emptyTree(repository), id);
  return { ...(await gatherEvidence(sources)), change: { ...change, headCommit: id } };
}
