import { lossRule, owners } from './losses.ts';

export const testConditional = lossRule({
  id: 'test-conditional',
  severity: 'warn',
  summary: 'An existing test or assertion now runs only on some condition.',
  rationale:
    'A platform or a missing package can be a real limit, or a place to hide a failure. New tests may be conditional freely.',
  remedy: 'Check that the test still runs somewhere in CI.',
  kinds: ['conditional'],
  describe: (group) => `the checks of ${owners(group)} now depend on a new condition`,
});
