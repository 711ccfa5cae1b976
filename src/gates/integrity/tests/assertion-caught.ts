import { assertions, lossRule, owners } from './losses.ts';

export const assertionCaught = lossRule({
  id: 'assertion-caught',
  severity: 'block',
  summary: 'The failure of an assertion is caught and dropped.',
  rationale:
    'An assertion fails by throwing. A handler that takes that error and neither throws nor fails turns the failure into a pass. In Go, a deferred `recover` does the same for a panic.',
  remedy: 'Take the assertion out of the `try`, or let the handler throw again.',
  kinds: ['caught'],
  describe: (group) => `the failure of ${assertions(group)} in ${owners(group)} is now caught and dropped`,
});
