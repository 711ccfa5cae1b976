import type { Change } from '../../change/change.ts';
import type { Evidence } from '../../evidence.ts';
import type { Comparison } from './comparison/compare.ts';
import type { Loss } from './comparison/loss.ts';
import type { TestFile } from './comparison/test-files.ts';

/** An existing test that the change made easier to pass, in a way that only warns by itself. */
export interface EasedTest {
  how: 'expectation-changed' | 'conditionally-skipped';
  /** The function's name, or the title. */
  name: string;
  path: string;
  line: number;
  /** The last name of each function that it calls, its helpers' calls included. */
  calls: ReadonlySet<string>;
  /** The code before and after, for a finding's excerpt and identity. */
  before: string;
  after: string;
}

/** What G5's rules read. They parse what they need with `parseChanged`, which shares the work. */
export interface Review {
  evidence: Evidence;
  change: Change;
  eased: readonly EasedTest[];
  /** The changed files of tests and helpers that had to be read. */
  testFiles: readonly TestFile[];
  comparison: Comparison;
  /** Losses in test files that no longer parse, which say more about the parser than about each test. */
  hiddenLosses: readonly Loss[];
}
