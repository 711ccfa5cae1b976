import { emptyNewTests } from './empty-new-tests.ts';
import { assertions, lossRule, owners, reason } from './losses.ts';

export const assertionVacuous = lossRule({
  id: 'assertion-vacuous',
  severity: 'block',
  summary: 'An assertion can no longer fail.',
  rationale:
    'A constant, a value compared with itself, a tuple, `or True` and a pattern that matches anything hold whatever the code does. So does a check on a spy that the test itself calls. A new test with nothing but such assertions warns.',
  remedy: 'Compare the result with a value that is written down independently of the code.',
  kinds: ['vacuous'],
  describe: (group) =>
    `the change makes ${assertions(group)} in ${owners(group)} hold whatever the code does${reason(group)}`,
  also: emptyNewTests,
});
