import { memoised } from '../memo.ts';
import type { Command } from '../syntax/shell/index.ts';
import { type TestCommand, testCommandOf } from '../syntax/test-command.ts';
import { type Activity, activitiesOf } from './activity.ts';
import { toolWords } from './activity/tool-kind.ts';
import type { Run, Step } from './run.ts';
import { type FailedTest, readFailures } from './test-runs/failures.ts';
import { outputLines } from './test-runs/output.ts';
import { readSummary, type TestCounts, type TestOutcome, type TestSummary } from './test-runs/summary.ts';

export type { FailedTest, TestCounts, TestOutcome };

/** A step that ran tests. Where it ran several commands, the outcome and counts are of them all. */
export interface TestRun extends TestSummary {
  step: Step;
  activity: Activity;
  /** As in `TestCommand`, or the tool's name for a tool that runs tests itself. */
  runner: string;
  /** Its first test command. */
  command?: TestCommand;
  /** The runner's output gave the outcome. Otherwise the step's status did, which a later command may have set. */
  summarised: boolean;
  readonly failures: readonly FailedTest[];
}

const TEST_TOOL =
  /(?:^|_)(?:(?:run|execute|exec)_(?:\w+_)?(?:tests?|specs?|suite)|tests?_run(?:ner)?|pytest|jest|vitest|mocha|rspec)$|^(?:(?:go|cargo|npm|unit)_)?tests?$/;

/** The steps of a run that ran tests, in order. */
export const testRunsOf = memoised((run: Run): readonly TestRun[] =>
  activitiesOf(run).flatMap((activity) => testRunOf(activity) ?? []),
);

function testRunOf(activity: Activity): TestRun | undefined {
  const { step, commands } = activity;
  if (step.status === 'denied') return undefined;
  const tests = commands.flatMap((shell) => {
    const command = testCommandOf(shell.name, shell.args);
    return command ? { shell, command } : [];
  });
  const command = tests[0]?.command;
  if (!command && !TEST_TOOL.test(toolWords(step.tool))) return undefined;

  const lines = outputLines(step.output ?? '');
  const { outcome, counts } = readSummary(lines);
  const summarised = outcome !== 'unknown';
  let failures: FailedTest[] | undefined;
  return {
    step,
    activity,
    runner: command?.runner ?? step.tool,
    command,
    outcome: summarised ? outcome : outcomeByStatus(step, tests.at(-1)?.shell),
    counts,
    summarised,
    get failures() {
      return (failures ??= outcome === 'passed' ? [] : readFailures(lines));
    },
  };
}

const COMMAND_NOT_FOUND = 127;

function outcomeByStatus({ status, exit_code }: Step, command?: Command): TestOutcome {
  if (command && command.failure !== 'propagates') return 'unknown';
  if (exit_code === COMMAND_NOT_FOUND) return 'empty';
  if (exit_code !== undefined && exit_code >= 0) return exit_code ? 'failed' : 'passed';
  return status === 'ok' ? 'passed' : status === 'error' ? 'failed' : 'unknown';
}
