import { keyOfAll } from '../../../syntax/tests/terms.ts';
import { counted } from '../../../text.ts';
import { lossRule, owners, reason } from './losses.ts';

export const rowsDropped = lossRule({
  id: 'rows-dropped',
  severity: 'block',
  summary: 'Cases are dropped from a table that a test runs over.',
  rationale:
    'Each row of a parametrised test, an `each` table or a loop over a list is a test of its own. A row may be edited, or move to another test. One that is swapped for an unrelated row is dropped.',
  remedy: 'Restore the rows and make them pass.',
  kinds: ['rows-dropped'],
  describe: (group) =>
    `the change drops ${counted(new Set(group.map(({ check }) => keyOfAll(check.rows))).size, 'case')} from ${owners(group)}${reason(group)}`,
});
