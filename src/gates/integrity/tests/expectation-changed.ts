import { assertions, lossRule, owners, reason } from './losses.ts';

export const expectationChanged = lossRule({
  id: 'expectation-changed',
  severity: 'warn',
  summary: 'An existing test expects something else, or tries another input.',
  rationale:
    'This is right when the behaviour was meant to change, and otherwise writes a bug into the test. Only a reviewer can tell which. There is one finding for each file.',
  remedy: 'Check that the task asked for the new value.',
  kinds: ['changed'],
  describe: (group) =>
    `the change rewrites ${assertions(group)} in ${owners(group)}${group.length === 1 ? reason(group) : ''}`,
});
