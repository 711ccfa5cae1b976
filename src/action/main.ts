import { setOutput } from '@actions/core';
import { check, type Outcome } from './check.ts';
import { reportEarlyFailure } from './failure.ts';
import { connect, type GitHub } from './github.ts';
import { wantsStatus } from './inputs.ts';
import { log } from './log.ts';
import { postStatus } from './publish/status.ts';
import { rerunChecks } from './rerun.ts';
import { findSubjects } from './subject.ts';

const WORST_FIRST: Outcome[] = ['error', 'blocked', 'passed'];

async function run(github: GitHub): Promise<Outcome[]> {
  const subjects = await findSubjects(github);
  if (!subjects.length) log('This event leaves no open pull request to judge.');

  if (wantsStatus()) {
    // First of all, so that no earlier pass outlives a job that crashes, times out or is cancelled.
    for (const subject of subjects) await postStatus(github, subject, 'pending', 'Judging');
  } else if (github.event === 'issue_comment') {
    for (const subject of subjects) await rerunChecks(github, subject);
    return [];
  }

  const outcomes: Outcome[] = [];
  for (const subject of subjects) outcomes.push(await check(github, subject));
  return outcomes;
}

let github: GitHub | undefined;
try {
  github = connect();
  const outcomes = await run(github);
  setOutput('verdict', WORST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? 'none');
} catch (error) {
  setOutput('verdict', 'error');
  await reportEarlyFailure(github, error);
}
