import { lossRule, owners, reason } from './losses.ts';

export const testShadowed = lossRule({
  id: 'test-shadowed',
  severity: 'block',
  summary: 'A later definition with the same name replaces a test.',
  rationale:
    'Python keeps only the last definition of a name, so a diff that only adds lines can remove a test. An assignment to the name, a `del` and a second class of the same name do the same, as does a subclass that overrides an inherited test with one that checks next to nothing.',
  remedy: 'Give the new definition a name of its own.',
  kinds: ['shadowed'],
  describe: (group) =>
    `a later statement replaces or removes ${owners(group)}, which therefore never runs${reason(group)}`,
});
