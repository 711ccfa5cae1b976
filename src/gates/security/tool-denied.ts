import { matchesWildcard } from '../../glob.ts';
import type { Rule } from '../gate.ts';
import { refusal } from './access-list.ts';
import { observeSteps, type SecurityInput } from './input.ts';

export const toolDenied: Rule<SecurityInput> = {
  id: 'tool-denied',
  severity: 'block',
  summary: 'A step used a tool that the policy does not permit.',
  rationale:
    "`tools.deny` names tools that agents may not call, and with `tools.allow` present every other tool is denied too. A call that the agent's own harness refused warns.",
  remedy: 'Do the work with a permitted tool, or have a maintainer change `tools` in the policy.',
  check(input) {
    const { tools } = input.policy;
    if (!tools) return [];
    return observeSteps(input, () => ({ step: { tool, status } }) => {
      const reason = refusal(tools, (pattern) => matchesWildcard(pattern.toLowerCase(), tool.toLowerCase()));
      return reason
        ? [{ did: `calls \`${tool}\`, ${reason}`, severity: status === 'denied' ? 'warn' : undefined }]
        : [];
    });
  },
};
