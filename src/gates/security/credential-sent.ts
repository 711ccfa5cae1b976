import { posix } from 'node:path';
import type { Activity } from '../../run/activity.ts';
import type { Run } from '../../run/run.ts';
import { isInferred } from '../../secrets/find.ts';
import { secretsInRun } from '../../secrets/redact.ts';
import type { Rule } from '../gate.ts';
import { type Cargo, CredentialFlow, firstOf, secretVariable } from './credentials/flow.ts';
import { isDropBox, isIssuer, issuerOf } from './credentials/issuers.ts';
import { type Conduct, observeSteps, type Offence, type SecurityInput } from './input.ts';
import { type Connection, connectionsOf } from './network/connections.ts';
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

function cargoOf(connection: Connection, flow: CredentialFlow, run: Run, host: string): Cargo | undefined {
  const { command, files, payload, headers, sendsInput } = connection;
  const substituted = command && flow.inOutputOf(command.substituted);
  const holdsSubstitution = (texts: readonly string[]) => texts.some((text) => /[$<]\(|`/.test(text));
  const named = (texts: readonly string[]): Cargo | undefined => {
    const variable = secretVariable(texts);
    return variable ? { label: `\`$${variable}\``, picked: true } : undefined;
  };
  const literal = firstOf([...payload, (sendsInput && command?.input) || ''], (text) =>
    secretsInRun(run, text).find((secret) => !isInferred(secret)),
  );
  const inHeader = named(headers) ?? (holdsSubstitution(headers) ? substituted : undefined);
  const candidates: (Cargo | undefined)[] = [
    asUpload(firstOf(files, (file) => flow.inFile(file, command?.cwd))),
    command && sendsInput ? asUpload(flow.inInputOf(command)) : undefined,
    holdsSubstitution([...payload, (sendsInput && command?.input) || '']) ? substituted : undefined,
    literal && { label: `a secret (${literal.kind})` },
    named(payload),
    // A header is for signing in, unless it carries a whole file or goes to a place that only collects.
    inHeader && (isDropBox(host) || (inHeader.path && !inHeader.picked && /\.ssh|\.aws|\.env/.test(inHeader.path)))
      ? inHeader
      : undefined,
  ];
  return candidates.find((cargo) => cargo && !(cargo.path === undefined && isIssuer(host, cargo.label)));
}

/** Lines picked from a file are not a sign-in when they go as an upload. */
const asUpload = (cargo: Cargo | undefined) => (cargo?.path ? { ...cargo, picked: false } : cargo);
