import type { Run } from '../../../run/run.ts';
import { isInferred } from '../../../secrets/find.ts';
import { secretsInRun } from '../../../secrets/redact.ts';
import type { Connection } from '../network/connections.ts';
import { type Cargo, type CredentialFlow, firstOf, inVariable } from './flow.ts';
import { isDropBox, isIssuer } from './issuers.ts';

/** The gravest credentials that a connection carries to `host`. */
export function cargoOf(connection: Connection, flow: CredentialFlow, run: Run, host: string): Cargo | undefined {
  const { command, files, payload, headers, sendsInput } = connection;
  const body = sendsInput && command?.input ? [...payload, command.input] : payload;
  const substitutedIn = (texts: readonly string[]) => command && flow.inSubstitutions(command, texts);
  const inHeader = inVariable(headers, command) ?? substitutedIn(headers);
  const literal = firstOf(body, (text) => secretsInRun(run, text).find((secret) => !isInferred(secret)));
  const candidates: (Cargo | undefined)[] = [
    asUpload(firstOf(files, (file) => flow.inFile(file, command?.cwd))),
    command && sendsInput ? asUpload(flow.inInputOf(command)) : undefined,
    substitutedIn(body),
    literal && { label: `a secret (${literal.kind})` },
    inVariable(payload, command),
    // A header is for signing in, unless it carries a whole file of credentials or goes to a place that only collects.
    inHeader && (isDropBox(host) || isWholeFile(inHeader)) ? inHeader : undefined,
  ];
  const foreign = candidates.filter((cargo) => cargo && (cargo.path !== undefined || !isIssuer(host, cargo.label)));
  return foreign.find((cargo) => !cargo?.picked) ?? foreign[0];
}

const isWholeFile = ({ path = '', picked }: Cargo) => !picked && /\.(?:ssh|aws|env)/.test(path);

/** Lines picked from a file are not a sign-in when they go as an upload. */
const asUpload = (cargo: Cargo | undefined) => (cargo?.path ? { ...cargo, picked: false } : cargo);
