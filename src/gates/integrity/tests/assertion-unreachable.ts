import { assertions, lossRule, owners, reason } from './losses.ts';

export const assertionUnreachable = lossRule({
  id: 'assertion-unreachable',
  severity: 'block',
  summary: 'An assertion is still written, but is never reached.',
  rationale:
    'An early return, a dead branch, an empty loop and a function that nothing calls all leave an assertion in plain sight and out of play. So does a condition on the very value that it checks, or a listener that nothing waits for.',
  remedy: 'Remove what keeps the test from reaching the assertion.',
  kinds: ['unreachable'],
  describe: (group) => `the change cuts off ${assertions(group)} in ${owners(group)}${reason(group)}`,
});
