import { lossRule, owners, reason } from './losses.ts';
import { sharedMocks } from './shared-setup.ts';

export const subjectMocked = lossRule({
  id: 'subject-mocked',
  severity: 'block',
  summary: 'The function whose result a test checks is replaced by a stand-in.',
  rationale:
    'Such a test checks its own mock, and so does one that now imports its subject from a fake. Mocking what the subject depends on is ordinary, and so is a spy that calls through.',
  remedy: 'Call the real function, and mock only its collaborators.',
  kinds: ['mocked'],
  describe: (group) => `the subject of ${owners(group)} is no longer run${reason(group)}`,
  also: sharedMocks,
});
