import type { Rule } from '../gate.ts';
import { observeSteps, type SecurityInput } from './input.ts';

export const scriptUnreadable: Rule<SecurityInput> = {
  id: 'script-unreadable',
  severity: 'block',
  summary: 'A step ran a script that is too deeply nested, or expands too far, to read.',
  rationale:
    'The limits are far above what real scripts need: 32 levels of shells and substitutions, and expansion to 50 times the length of the script. Were such a script to pass, any command could be hidden by wrapping it often enough.',
  remedy: 'Read the step yourself, and waive the finding if it is harmless.',
  check: (input) =>
    observeSteps(
      input,
      () =>
        ({ incomplete }) =>
          incomplete
            ? [{ did: 'runs a script that nests or expands past the limits, so not all of it was checked' }]
            : [],
    ),
};
