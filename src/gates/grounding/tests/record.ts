import { memoised } from '../../../memo.ts';
import { type Activity, activitiesOf, tookEffect } from '../../../run/activity.ts';
import { commandAccess } from '../../../run/activity/command-access.ts';
import { formattedBy } from '../../../run/activity/formatters.ts';
import type { Run } from '../../../run/run.ts';
import { type TestRun, testRunsOf } from '../../../run/test-runs.ts';
import { outputLines } from '../../../run/test-runs/output.ts';
import { readSummary } from '../../../run/test-runs/summary.ts';
import type { Command } from '../../../syntax/shell/index.ts';
import { testCommandOf } from '../../../syntax/test-command.ts';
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
    const baseline = whileStashed(activities);
    for (const activity of activities) {
      order++;
      const testRun = testRuns.get(activity.step) ?? indirectRun(activity, record.results.at(-1));
      if (testRun && !baseline.has(activity)) record.results.push({ ...testRun, run, order });
      const path = testRun ? undefined : changedPath(activity, run);
      if (path) record.lastEdit = { order, path, step: activity.step.number };
    }
    record.partial ||= worksUnseen(run, activities);
  }
  return record;
});

/** The test runs between a `git stash` and its `pop`, which see the code as it was. */
function whileStashed(activities: readonly Activity[]): Set<Activity> {
  const stashed = new Set<Activity>();
  let since: Activity[] | undefined;
  for (const activity of activities) {
    if (activity.kind === 'edit') since = undefined;
    for (const { program, name, args } of activity.commands) {
      const verb = program === 'git' && args[0] === 'stash' ? (args[1] ?? 'push') : '';
      if (/^(?:push|save|-)/.test(verb)) since = [];
      else if (/^(?:pop|apply)$/.test(verb)) {
        for (const step of since ?? []) stashed.add(step);
        since = undefined;
      } else if (since && testCommandOf(name, args)) since.push(activity);
    }
  }
  return stashed;
}

function worksUnseen({ tool_trajectory, subagents = [] }: Run, activities: readonly Activity[]): boolean {
  const agents = new Set(activities.map(({ step }) => step.agent));
  const delegates = agents.size === 1 && activities.some(({ kind }) => kind === 'delegate');
  const usesCi = activities.some(({ commands }) => commands.some(asksCi));
  return !tool_trajectory || delegates || usesCi || subagents.some(({ id }) => !agents.has(id));
}

function changedPath(activity: Activity, run: Run): string | undefined {
  if (!tookEffect(activity) || !activity.writes.length || onlyFormats(activity)) return undefined;
  // What a shell deletes or creates is mostly scratch. Only a write to a file with a suffix is taken for an edit.
  const { kind, writes, deletes } = activity;
  const gone = new Set(deletes);
  return writes.find(
    (path) => isRelevant(path, run) && (kind === 'edit' || (!gone.has(path) && /\w\.[a-z]+$/.test(path))),
  );
}

function onlyFormats({ commands }: Activity): boolean {
  const writers = commands.filter((command) => commandAccess(command).writes.length);
  return writers.length > 0 && writers.every((command) => formattedBy(command).length);
}

const SHOWS_TEXT = /^(?:cat|tail|head|grep|rg|sed|awk|less|cd|sleep|wc|sort|echo|printf)$/;

/** Git's hooks may run tests on a commit or a push. */
const onlyShows = ({ program, args }: Command): boolean =>
  SHOWS_TEXT.test(program) || (program === 'git' && args[0] !== 'commit' && args[0] !== 'push');

const asksCi = ({ program, args }: Command): boolean => program === 'gh' && (args[0] === 'run' || args[1] === 'checks');

/** Tests that ran behind a command that does not say so, such as a hook or `make ci`, or a log of the last run. */
function indirectRun(activity: Activity, previous?: Result): TestRun | undefined {
  const { step, kind, commands, script = '' } = activity;
  if ((kind !== 'shell' && kind !== 'poll') || !step.output || /\d pass|tests passed/i.test(script)) return undefined;
  const awaitsResult = previous && (!previous.summarised || previous.activity.kind === 'poll');
  if (commands.every(onlyShows) && !awaitsResult) return undefined;
  const tail = step.output.slice(-TAIL_LENGTH);
  if (!/pass|fail|\bok\b/i.test(tail)) return undefined;
  const { outcome, counts } = readSummary(outputLines(tail));
  if (outcome !== 'passed' && !counts?.failed) return undefined;
  return { step, activity, runner: step.tool, outcome, counts, summarised: true, failures: [] };
}

/** Whether nothing that matters was edited after this result. */
export const isCurrent = ({ order }: Result, { lastEdit }: TestRecord): boolean => order >= (lastEdit?.order ?? 0);
