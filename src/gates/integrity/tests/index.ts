import type { Rule } from '../../gate.ts';
import type { Review } from '../review.ts';
import { assertionCaught } from './assertion-caught.ts';
import { assertionRemoved } from './assertion-removed.ts';
import { assertionUnawaited } from './assertion-unawaited.ts';
import { assertionUnreachable } from './assertion-unreachable.ts';
import { assertionVacuous } from './assertion-vacuous.ts';
import { assertionWeakened } from './assertion-weakened.ts';
import { expectationChanged } from './expectation-changed.ts';
import { rowsDropped } from './rows-dropped.ts';
import { subjectMocked } from './subject-mocked.ts';
import { testConditional } from './test-conditional.ts';
import { testDeleted } from './test-deleted.ts';
import { testFileUnreadable } from './test-file-unreadable.ts';
import { testFocused } from './test-focused.ts';
import { testShadowed } from './test-shadowed.ts';
import { testSkipped } from './test-skipped.ts';
import { testUncollected } from './test-uncollected.ts';

export const testRules: readonly Rule<Review>[] = [
  testDeleted,
  testUncollected,
  testShadowed,
  testFocused,
  testSkipped,
  rowsDropped,
  assertionRemoved,
  assertionWeakened,
  assertionVacuous,
  assertionUnreachable,
  assertionCaught,
  assertionUnawaited,
  subjectMocked,
  testFileUnreadable,
  expectationChanged,
  testConditional,
];
