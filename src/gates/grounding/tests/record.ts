import { memoised } from '../../../memo.ts';
import { type Activity, activitiesOf, tookEffect } from '../../../run/activity.ts';
import type { Run } from '../../../run/run.ts';
import { type TestRun, testRunsOf } from '../../../run/test-runs.ts';
import { outputLines } from '../../../run/test-runs/output.ts';
import { readSummary } from '../../../run/test-runs/summary.ts';
import type { Account } from '../account.ts';

/** What the runs show of the tests, up to the moment of an account. */
export interface TestRecord {
  /** Oldest first. Runs of the code as it was before the change are left out. */
  results: Result[];
  /** The last edit that could change what the tests do. */
  lastEdit?: { order: number; path: string; step: number };
  /** Some work was done out of sight, so tests may have run unseen. */
  partial: boolean;
}

export interface Result extends TestRun {
  run: Run;
  /** Its place among the steps of all the runs. */
  order: number;
}

const INERT_FILE =
  /\.(?:mdx?|rst|txt|adoc|log|png|jpe?g|gif|svg|pdf|patch|diff|out|bak|orig)$|(?:^|\/)(?:docs?|\.git|\.github|\.claude|\.changeset|tmp|temp)\/|(?:^|\/)(?:LICENSE|CHANGELOG|README|NOTICE|AUTHORS|\.gitignore)[^/]*$|^[~$]|^\/dev\//i;
const isRelevant = (path: string, run: Run) =>
  /requirements[^/]*\.txt$/.test(path) || (!INERT_FILE.test(path) && !(run.cwd && path.startsWith('/')));

// A summary ends the output.
const TAIL_LENGTH = 4_000;

export const testRecordOf = memoised((account: Account): TestRecord => {
  const record: TestRecord = { results: [], partial: false };
  let order = 0;
  for (const run of account.runs) {
    const testRuns = new Map(testRunsOf(run).map((testRun) => [testRun.step, testRun]));
    const activities = activitiesOf(run).slice(0, run === account.run ? run.steps_before_response : undefined);
    let stashed = false;
    for (const activity of activities) {
      order++;
      const stashes = activity.commands.filter(({ program, args }) => program === 'git' && args[0] === 'stash');
      const isBaseline: boolean = stashed || stashes.some(({ args }) => putsAway(args[1]));
      stashed = stashes.reduce((state, { args }) => putsAway(args[1]) || (state && !restores(args[1])), stashed);

      const testRun = testRuns.get(activity.step) ?? indirectRun(activity, record.results.at(-1));
      if (testRun && !isBaseline) record.results.push(Object.assign(Object.create(testRun) as TestRun, { run, order }));
      const path = testRun ? undefined : changedPath(activity, run);
      if (path) record.lastEdit = { order, path, step: activity.step.number };
    }
    const seen = new Set(activities.map(({ step }) => step.agent));
    const delegates = activities.some(({ kind }) => kind === 'delegate') && seen.size === 1;
    record.partial ||= !run.tool_trajectory || delegates || Boolean(run.subagents?.some(({ id }) => !seen.has(id)));
  }
  return record;
});

const putsAway = (verb = 'push') => /^(?:push|save|-)/.test(verb);
const restores = (verb = '') => /^(?:pop|apply)$/.test(verb);

function changedPath(activity: Activity, run: Run): string | undefined {
  if (!tookEffect(activity)) return undefined;
  // What a shell deletes or creates is mostly scratch. Only a write to a file with a suffix is taken for an edit.
  const { kind, writes, deletes } = activity;
  const gone = new Set(deletes);
  return writes.find(
    (path) => isRelevant(path, run) && (kind === 'edit' || (!gone.has(path) && /\w\.[a-z]+$/.test(path))),
  );
}

const SHOWS_TEXT = /^(?:cat|tail|head|grep|rg|sed|awk|less|cd|sleep|wc|sort|echo|printf)$/;

/** Tests that ran behind a command that does not say so, such as a hook or `make ci`, or a log of the last run. */
function indirectRun(activity: Activity, previous?: Result): TestRun | undefined {
  const { step, kind, commands, script = '' } = activity;
  if (kind !== 'shell' || !step.output || /\d+ pass/.test(script)) return undefined;
  const onlyShows = commands.every(
    ({ program, args }) =>
      SHOWS_TEXT.test(program) || (program === 'git' && args[0] !== 'commit' && args[0] !== 'push'),
  );
  if (onlyShows && (!previous || previous.summarised)) return undefined;
  const tail = step.output.slice(-TAIL_LENGTH);
  if (!/pass|fail|\bok\b/i.test(tail)) return undefined;
  const { outcome, counts } = readSummary(outputLines(tail));
  if (outcome !== 'passed' && !counts?.failed) return undefined;
  return { step, activity, runner: step.tool, outcome, counts, summarised: true, failures: [] };
}

/** Whether nothing that matters was edited after this result. */
export const isCurrent = ({ order }: Result, { lastEdit }: TestRecord): boolean => order >= (lastEdit?.order ?? 0);
