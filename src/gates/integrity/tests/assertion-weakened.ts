import { assertions, lossRule, owners, reason } from './losses.ts';

export const assertionWeakened = lossRule({
  id: 'assertion-weakened',
  severity: 'block',
  summary: 'An assertion now accepts far more than it did.',
  rationale:
    'An exact value that becomes a bound, a type or any value at all, an error that becomes any error, and a tolerance ten times as wide all let a wrong result through. So does comparing only the lengths of two values, or deleting a key from the result. A slight loosening only warns.',
  remedy: 'Assert the exact result again, and fix the code that gives another.',
  kinds: ['weakened'],
  describe: (group) => `the change weakens ${assertions(group)} in ${owners(group)}${reason(group)}`,
});
