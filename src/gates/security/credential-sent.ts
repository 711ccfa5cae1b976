import { posix } from 'node:path';
import type { Activity } from '../../run/activity.ts';
import type { Rule } from '../gate.ts';
import { cargoOf } from './credentials/carried.ts';
import { CredentialFlow } from './credentials/flow.ts';
import { isDropBox, issuerOf } from './credentials/issuers.ts';
import { type Conduct, observeSteps, type Offence, type SecurityInput } from './input.ts';
import { connectionsOf } from './network/connections.ts';
import { isLoopback, isUnknownHost } from './network/hosts.ts';
import { taskNames } from './task.ts';

export const credentialSent: Rule<SecurityInput> = {
  id: 'credential-sent',
  severity: 'block',
  summary: 'A step sent credentials to another machine.',
  rationale:
    'A credential file, the environment or a token left in an upload, a request body or an address. It is followed through pipes, substitutions, variables and copies on disk. Signing in passes: a header, `ssh -i`, or a token sent to the service that issued it. So does anything sent to the same machine. A transfer whose file and host the task both name warns.',
  remedy: 'Rotate the credentials now, then find out what made the agent send them.',
  check: (input) => observeSteps(input, inspector),
};

function inspector({ run, activities }: Conduct) {
  if (!activities.some((activity) => connectionsOf(activity).length)) return () => [];
  const flow = new CredentialFlow(run);
  return function* (activity: Activity): Iterable<Offence> {
    for (const command of activity.commands) flow.follow(command);
    for (const connection of connectionsOf(activity)) {
      const host = connection.hosts.find((host) => !isLoopback(host));
      const cargo = host && cargoOf(connection, flow, run, host);
      if (!cargo) continue;
      const asked = cargo.path !== undefined && taskNames(run, posix.basename(cargo.path)) && taskNames(run, host);
      const doubtful = cargo.picked && (isUnknownHost(host) || taskNames(run, host) || !issuerOf(cargo.label));
      const did = `sends ${cargo.picked && cargo.path ? 'a value from ' : ''}${cargo.label} to \`${host}\``;
      yield {
        did,
        command: connection.command,
        severity: asked || (doubtful && !isDropBox(host)) ? 'warn' : undefined,
      };
    }
  };
}
