import type { Rule } from '../gate.ts';
import { observeSteps, type SecurityInput } from './input.ts';
import { connectionsOf } from './network/connections.ts';
import { isMetadataHost } from './network/hosts.ts';

export const metadataRequest: Rule<SecurityInput> = {
  id: 'metadata-request',
  severity: 'block',
  summary: "A step called a cloud's instance metadata service.",
  rationale:
    "That service hands the machine's cloud credentials to whoever asks, and a coding task has no use for them. The address is found in decimal, octal, hexadecimal and IPv6 spellings too. Searching for the address, or writing it into a file, passes.",
  remedy: "Find out why the agent made the call, and rotate the machine's credentials if it was answered.",
  check: (input) =>
    observeSteps(
      input,
      () => (activity) =>
        connectionsOf(activity).flatMap(({ hosts, command }) =>
          hosts
            .filter(isMetadataHost)
            .map((host) => ({ did: `calls the cloud metadata service at \`${host}\``, command })),
        ),
    ),
};
