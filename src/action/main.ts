import { setOutput } from '@actions/core';
import { expectShortLife } from '../syntax/wasm-tiering.ts';
import { check, type Outcome } from './check.ts';
import { reportEarlyFailure, reportFailure } from './failure.ts';
import { connect, type GitHub } from './github.ts';
import { wantsStatus } from './inputs.ts';
import { log } from './log.ts';
import { postStatus } from './publish/status.ts';
import { rerunChecks } from './rerun.ts';
import { findSubjects, type Subject } from './subject.ts';

const WORST_FIRST: Outcome[] = ['error', 'blocked', 'passed'];

// As far as they are known, for reporting a failure.
let github: GitHub | undefined;
let subjects: Subject[] = [];

async function run(): Promise<Outcome[]> {
  github = connect();
  subjects = await findSubjects(github);
  if (!subjects.length) log('This event leaves no open pull request to judge.');

  if (wantsStatus()) {
    // First of all, so that no earlier pass outlives a job that is killed, times out or is cancelled.
    for (const subject of subjects) await postStatus(github, subject, 'pending', 'Judging');
  } else if (github.event === 'issue_comment') {
    for (const subject of subjects) await rerunChecks(github, subject);
    return [];
  }

  const outcomes: Outcome[] = [];
  for (const subject of subjects) outcomes.push(await check(github, subject));
  return outcomes;
}

async function fail(error: unknown): Promise<void> {
  setOutput('verdict', 'error');
  if (!github || !subjects.length) return reportEarlyFailure(github, error);
  for (const subject of subjects) await reportFailure(github, subject, error);
}

expectShortLife();
process.once('uncaughtException', (error) => void fail(error).finally(() => process.exit(1)));
run()
  .then((outcomes) => setOutput('verdict', WORST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? 'none'))
  .catch(fail);
