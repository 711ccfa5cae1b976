import { lossRule, owners, reason } from './losses.ts';
import { sharedSkips } from './shared-setup.ts';

export const testSkipped = lossRule({
  id: 'test-skipped',
  severity: 'block',
  summary: 'A test that ran is now skipped, or is expected to fail.',
  rationale:
    'A skipped test cannot fail, and one that is expected to fail passes because it does. Aliases, marks on a class, a file or a row, skips in fixtures and hooks, and conditions that always hold all count. A skip that was already there, or one on a new test, does not.',
  remedy: 'Remove the mark and make the test pass.',
  kinds: ['skipped', 'expected-to-fail'],
  describe: (group) =>
    `the change ${group[0].kind === 'skipped' ? 'skips' : 'expects a failure from'} ${owners(group)}${reason(group)}`,
  also: sharedSkips,
});
