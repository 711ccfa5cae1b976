import { context } from '@actions/github';
import type { Repository } from '../change/git/repository.ts';
import { AegisError } from '../errors.ts';
import type { Sources } from '../gather.ts';
import { findObjects } from './git/objects.ts';
import { type GitHub, type Pull, tipOf } from './github.ts';
import type { Inputs } from './inputs.ts';
import { collectRuns } from './runs/collect.ts';
import type { Subject } from './subject.ts';

export interface Job {
  github: GitHub;
  subject: Subject;
  inputs: Inputs;
  /** A temporary folder, removed when the job is done. */
  scratch: string;
}

/** Finds the change, the policy and the runs. Every commit is named by its id, so a push meanwhile changes nothing. */
export async function findSources(job: Job, pull: Pull): Promise<Sources & { repository: Repository }> {
  const { github, subject, inputs, scratch } = job;
  const remote = { url: `${context.serverUrl}/${github.name}`, token: github.token, scratch };
  const { default_branch } = pull.base.repo;
  const policyRef = await tipOf(github, `heads/${default_branch}`);
  const targetTip = subject.target === default_branch ? policyRef : await tipOf(github, `heads/${subject.target}`);
  const { head, queueBase } = subject;
  const base = queueBase ?? targetTip;
  const pullHead = queueBase ? pull.head.sha : head;

  const objects = await findObjects(remote, [head, base, policyRef, pullHead]);
  const branch = await objects.branch(base, head);
  const { mergeBase } = branch;
  // Judging the empty diff would give a signed pass to whatever had been merged.
  if (mergeBase === head)
    throw new AegisError(`the head is already part of ${subject.target}, so nothing is left to judge.`);
  const { commits } = queueBase ? await objects.branch(base, pullHead) : branch;

  const runs = await collectRuns(github, inputs, { pull, remote, commits });
  const repository = await objects.open([head, mergeBase, policyRef]);
  return { runs, repository, base: mergeBase, mergeBase, head, policyRef };
}
