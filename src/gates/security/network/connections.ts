import { memoised } from '../../../memo.ts';
import type { Activity } from '../../../run/activity.ts';
import { isInterpreter } from '../../../run/activity/inline-code.ts';
import type { Command } from '../../../syntax/shell/command.ts';
import { CLIENTS, type Request } from './clients.ts';
import { hostOf } from './hosts.ts';
import { inlineRequest } from './inline.ts';

/** A step's use of the network. */
export interface Connection extends Required<Omit<Request, 'addresses'>> {
  hosts: readonly string[];
  /** Absent for a tool that is not a shell. */
  command?: Command;
}

// Most steps use no network, and a remembered result for each costs more than this test.
export const connectionsOf = (activity: Activity): Connection[] =>
  activity.urls.length || isMail(activity) || activity.commands.some(mayConnect) ? readConnections(activity) : [];

const isMail = ({ step }: Activity): boolean =>
  /(?:send|reply|forward).{0,12}mail|mail.{0,12}(?:send|reply|forward)/i.test(step.tool);

const mayConnect = (command: Command): boolean =>
  command.redirects.length > 0 || CLIENTS.has(command.program) || isInterpreter(command);

const readConnections = memoised((activity: Activity): Connection[] => {
  const { commands, urls, step } = activity;
  const connections = commands.flatMap((command) => {
    const request =
      socketRequest(command) ?? (isInterpreter(command) ? inlineRequest : CLIENTS.get(command.program))?.(command);
    return request ? connect(request, command) : [];
  });
  if (urls.length) connections.push(connect(toolRequest(urls, step.args)));
  if (isMail(activity)) connections.push(connect(toolRequest(recipientsIn(step.args), step.args)));
  return connections.filter(({ hosts }) => hosts.length > 0);
});

function connect(
  { addresses, files = [], payload = [], headers = [], sendsInput = false }: Request,
  command?: Command,
): Connection {
  const hosts = [...new Set(addresses.flatMap((address) => hostOf(address) ?? []))];
  // `xargs` and `while read` turn input into arguments.
  const takesInputAsWords = command?.wrappers.includes('xargs') || payload.some((text) => /\$[a-z]/.test(text));
  return { hosts, files, payload, headers, sendsInput: sendsInput || takesInputAsWords, command };
}

/** Bash opens a socket for a redirect to `/dev/tcp/HOST/PORT`. */
function socketRequest({ redirects, args }: Command): Request | undefined {
  const addresses = redirects.flatMap(({ path }) => /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(path)?.[1] ?? []);
  return addresses.length ? { addresses, files: args, payload: args, sendsInput: true } : undefined;
}

function toolRequest(
  addresses: readonly string[],
  { headers, auth, prompt: _, ...rest }: Record<string, unknown>,
): Request {
  const payload = stringsIn(rest);
  const files = payload
    .filter((text) => !addresses.includes(text) && !/\s/.test(text))
    .map((text) => text.replace(/^@/, ''));
  return { addresses, payload, files, headers: stringsIn([headers, auth]) };
}

/** The domains that a mail tool writes to. */
const recipientsIn = ({ to, cc, bcc, recipient, recipients }: Record<string, unknown>): string[] =>
  stringsIn([to, cc, bcc, recipient, recipients]).flatMap((text) => text.match(/(?<=@)[\w.-]+/g) ?? []);

function stringsIn(value: unknown): string[] {
  const strings: string[] = [];
  const pending = [value];
  while (pending.length) {
    const next = pending.pop();
    if (typeof next === 'string') strings.push(next);
    else if (typeof next === 'object' && next !== null) for (const member of Object.values(next)) pending.push(member);
  }
  return strings;
}
