import type { Test } from '../../../syntax/tests/facts.ts';
import type { Program } from '../../../syntax/tree.ts';
import type { Tracers } from './affected.ts';
import type { Outcome } from './judgement.ts';
import type { SourceChange } from './source-change.ts';

/** The rest of the change, in which an excuse for a loss is sought. */
export interface Circumstances {
  source: SourceChange;
  tracers: Tracers;
  outcomes: ReadonlyMap<Test, Outcome>;
  /** The file that a test stood in, at head. */
  headOf(test: Test): Program | undefined;
  /** New tests join its file, so the change does more there than take behaviour out. */
  gainsTests(test: Test): boolean;
  /** A new test on the same matter as one that is gone. */
  replacementOf(test: Test, behaviourChanged: boolean): Test | undefined;
  /** Every value that a new or rewritten check is given. */
  newInputs(): ReadonlySet<string>;
}
