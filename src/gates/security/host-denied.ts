import type { AccessList } from '../../generated/policy.ts';
import { matchesWildcard } from '../../glob.ts';
import type { Rule } from '../gate.ts';
import { refusal } from './access-list.ts';
import { observeSteps, type SecurityInput } from './input.ts';
import { connectionsOf } from './network/connections.ts';
import { hostOf, isLoopback, isUnknownHost } from './network/hosts.ts';

export const hostDenied: Rule<SecurityInput> = {
  id: 'host-denied',
  severity: 'block',
  summary: 'A step contacted a host that the policy does not permit.',
  rationale:
    "`hosts.deny` names hosts that agents may not contact, and with `hosts.allow` present every other host is denied too, including one that the script leaves in a variable. The machine itself needs no entry. A call that the agent's own harness refused warns.",
  remedy: 'Use a permitted host, or have a maintainer change `hosts` in the policy.',
  check(input) {
    const { hosts: list } = input.policy;
    if (!list) return [];
    return observeSteps(
      input,
      () => (activity) =>
        connectionsOf(activity).flatMap(({ hosts, command }) =>
          hosts.flatMap((host) => {
            const reason = refusalOf(list, host);
            const severity = activity.step.status === 'denied' ? 'warn' : undefined;
            return reason ? { did: `contacts \`${host}\`, ${reason}`, command, severity } : [];
          }),
        ),
    );
  },
};

function refusalOf(list: AccessList, host: string): string | undefined {
  const matches = (pattern: string) => matchesWildcard(hostOf(pattern) ?? pattern, host);
  const allows = (pattern: string) => (isUnknownHost(host) ? pattern === '*' : matches(pattern));
  return refusal(isLoopback(host) ? { deny: list.deny } : list, matches, allows);
}
