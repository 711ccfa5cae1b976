import { isDeepStrictEqual } from 'node:util';
import { AegisError } from '../errors.ts';
import type { Evidence } from '../evidence.ts';
import { gatherEvidence } from '../gather.ts';
import type { Attestation } from '../generated/attestation.ts';
import { judge } from '../judge.ts';
import { withoutNulls } from '../json.ts';
import { seal } from '../proof/seal.ts';
import { allFindings } from '../report/findings.ts';
import { redactSecrets } from '../secrets/redact.ts';
import { canWrite, type Comment, FULL_PAGE, getPull, listComments, type Pull } from './github.ts';
import { findSources, type Job } from './sources.ts';
import { resolveWaivers } from './waivers.ts';

export interface Examination {
  attestation: Attestation;
  /** The pull request and its comments as they stood once it was judged. */
  pull: Pull;
  comments: Comment[];
  /** Why some waivers had no effect. */
  refusals: string[];
}

const ATTEMPTS = 3;

/** Gathers the evidence, judges it and seals the verdict. */
export async function examine(job: Job): Promise<Examination> {
  const { github, subject, inputs } = job;
  const pull = await getPull(github, subject.number);
  const sources = await findSources(job, pull);
  try {
    const { evidence, judgement, conversation } = await judgeLatest(job, pull, await gatherEvidence(sources));
    if (judgement.overall_passed && !subject.queueBase) await refuseSharedHead(job);
    const attestation = seal(evidence, judgement, {
      origin: 'action',
      key: inputs.key,
      repository: github.name,
      pullRequest: subject.number,
      targetBranch: subject.target,
    });
    const found = new Set(allFindings(judgement).map(({ id }) => id));
    const lapsed = evidence.waivers
      .filter(({ finding }) => !found.has(finding))
      .map(({ finding }) => `The waiver of \`${finding}\` has lapsed: that finding has changed or is gone.`);
    return { ...conversation, attestation, refusals: [...lapsed, ...conversation.refusals] };
  } finally {
    await sources.repository.close();
  }
}

/**
 * Judges again if the description or the waivers changed meanwhile.
 * Otherwise a slow job could finish last, and put its pass over the block from the job that the change started.
 */
async function judgeLatest(job: Job, pull: Pull, gathered: Evidence) {
  const writers = new Map<string, Promise<boolean>>();
  const isWriter = (login: string) => {
    const answer = writers.get(login) ?? canWrite(job.github, login);
    writers.set(login, answer);
    return answer;
  };
  let earlier = await readConversation(job, pull, gathered, isWriter);
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const evidence = { ...gathered, ...earlier.said };
    const judgement = await judge(evidence);
    const latest = await getPull(job.github, job.subject.number);
    const conversation = await readConversation(job, latest, gathered, isWriter);
    if (isDeepStrictEqual(conversation.said, earlier.said)) return { evidence, judgement, conversation };
    earlier = conversation;
  }
  throw new AegisError('the description or the waivers kept changing while they were judged. Run the check again.');
}

async function readConversation(
  { github, subject }: Job,
  pull: Pull,
  { policy }: Evidence,
  isWriter: (login: string) => Promise<boolean>,
) {
  const author = pull.user.login;
  const comments = await listComments(github, subject.number);
  const { waivers, refusals } = await resolveWaivers(comments, { policy: policy.waivers, author, canWrite: isWriter });
  const head = subject.queueBase && pull.head.sha;
  // The attestation carries it masked, and a replay must judge the same text.
  const description = pull.body && redactSecrets(pull.body);
  const pullRequest = withoutNulls({ description, author, branch: pull.head.ref, head });
  return { pull, comments, refusals, said: { pullRequest, waivers } };
}

/** GitHub keeps results by commit, so a twin with another author, description or waiver would lend its pass. */
async function refuseSharedHead({ github: { api, repo }, subject }: Job): Promise<void> {
  const pulls = await api.paginate(api.rest.pulls.list, { ...repo, state: 'open', base: subject.target, ...FULL_PAGE });
  const twin = pulls.find(({ number, head }) => number !== subject.number && head.sha === subject.head);
  if (!twin) return;
  throw new AegisError(
    `pull request ${twin.number} has the same head and target, so the two would share one result. Close one, then comment \`/aegis check\`.`,
  );
}
