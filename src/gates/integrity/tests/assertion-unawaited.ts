import { assertions, lossRule, owners } from './losses.ts';

export const assertionUnawaited = lossRule({
  id: 'assertion-unawaited',
  severity: 'block',
  summary: 'A test ends without waiting for its assertion.',
  rationale:
    'An assertion in a promise, timer, thread or async helper that nobody waits for runs after its test has passed, if at all. A test that takes a `done` callback, or plans its assertions, does wait.',
  remedy: 'Await or return the promise.',
  kinds: ['unawaited'],
  describe: (group) => `the change no longer waits for ${assertions(group)} in ${owners(group)}`,
});
