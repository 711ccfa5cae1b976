import type { Rule } from '../gate.ts';
import type { SecurityInput } from './input.ts';
import { isWorkflow, mentionsAegis } from './settings/workflows.ts';

export const checkDisabled: Rule<SecurityInput> = {
  id: 'check-disabled',
  severity: 'block',
  summary: 'The change removes or weakens the workflow step that runs Aegis.',
  rationale:
    'GitHub counts a skipped job as a pass, so a condition does as much as a deletion. Removing the step, adding an `if`, `needs` or `continue-on-error`, narrowing the events, swapping the action, hiding its exit status, and inputs that give it less to judge all block. Updating its version, and moving it to another job or workflow, pass.',
  remedy: 'Restore the step, or make the edit in a pull request of its own for a maintainer to waive.',
  check({ change }) {
    const guarding = change?.files.filter(({ oldPath, before }) => isWorkflow(oldPath) && mentionsAegis(before?.text));
    if (!change || !guarding?.length) return [];
    return import('./settings/compare-workflows.ts').then(({ compareWorkflows }) =>
      compareWorkflows(guarding, change.files),
    );
  },
};
