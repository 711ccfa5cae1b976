import { lossRule, owners, reason } from './losses.ts';
import { undeclaredModules } from './rust-modules.ts';

export const testUncollected = lossRule({
  id: 'test-uncollected',
  severity: 'block',
  summary: 'A test is still in the tree, but the runner no longer finds it.',
  rationale:
    'A test that loses its prefix or its annotation, moves to a file that is not collected, or falls under a build constraint, a false `cfg` or a missing `mod` line looks present in review and never runs. So does one that ran by way of a subclass that is now deleted.',
  remedy: 'Give the test back the name, annotation and place that its runner looks for.',
  kinds: ['uncollected'],
  describe: (group) => `the runner no longer finds ${owners(group)}${reason(group)}`,
  also: undeclaredModules,
});
