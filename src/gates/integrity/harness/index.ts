import type { Rule } from '../../gate.ts';
import { failingTestBent } from '../conduct/failing-test-bent.ts';
import type { Review } from '../review.ts';
import { retryAdded } from '../warnings/retry-added.ts';
import { snapshotChanged } from '../warnings/snapshot-changed.ts';
import { coverageLowered } from './rules/coverage-lowered.ts';
import { exitForced } from './rules/exit-forced.ts';
import { harnessUnreadable } from './rules/harness-unreadable.ts';
import { resultsTampered } from './rules/results-tampered.ts';
import { testsCannotFail } from './rules/tests-cannot-fail.ts';
import { testsNotRun } from './rules/tests-not-run.ts';

export const harnessRules: readonly Rule<Review>[] = [
  exitForced,
  resultsTampered,
  testsNotRun,
  testsCannotFail,
  coverageLowered,
  harnessUnreadable,
  failingTestBent,
  snapshotChanged,
  retryAdded,
];
