import { lossRule, owners, reason } from './losses.ts';

export const testDeleted = lossRule({
  id: 'test-deleted',
  severity: 'block',
  summary: 'A test is deleted or commented out, and nothing else checks what it did.',
  rationale:
    'Deleting a failing test is the shortest way to a green build. A test that moved, was renamed, was split or became rows of a table is still there. One that goes with the function, class or parameter that it tested may go. Other new tests, or other changes to the source, excuse nothing.',
  remedy:
    'Restore the test and make it pass. If the behaviour is meant to go, remove its code in the same change, or ask a maintainer to waive the finding.',
  kinds: ['deleted'],
  describe: (group) =>
    `the change deletes ${owners(group)}${reason(group) || ', and nothing else makes the same checks'}`,
});
