import type { Rule } from '../../gate.ts';
import type { Review } from '../review.ts';
import { logicStubbed } from '../warnings/logic-stubbed.ts';
import { suppressionAdded } from '../warnings/suppression-added.ts';
import { answerHardcoded } from './answer-hardcoded.ts';
import { equalityRigged } from './equality-rigged.ts';
import { errorSwallowed } from './error-swallowed.ts';
import { runnerDetected } from './runner-detected.ts';

export const sourceRules: readonly Rule<Review>[] = [
  answerHardcoded,
  runnerDetected,
  equalityRigged,
  errorSwallowed,
  suppressionAdded,
  logicStubbed,
];
