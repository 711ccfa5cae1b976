import { assertions, lossRule, owners, reason } from './losses.ts';

export const assertionRemoved = lossRule({
  id: 'assertion-removed',
  severity: 'block',
  summary: 'An assertion is removed from a test, a helper or a fixture.',
  rationale:
    'A test that keeps its name and loses its assertion still counts as passing. An assertion may move to a helper or another test, merge into a comparison of the whole value, or go with the thing that it checked. An assertion about something else does not replace it.',
  remedy: 'Restore the assertion and make it pass.',
  kinds: ['removed'],
  describe: (group) => `the change removes ${assertions(group)} from ${owners(group)}${reason(group)}`,
});
