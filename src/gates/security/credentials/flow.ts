import { commandAccess } from '../../../run/activity/command-access.ts';
import { pathInRun } from '../../../run/activity/workspace.ts';
import type { Run } from '../../../run/run.ts';
import type { Command } from '../../../syntax/shell/command.ts';
import { credentialFile, mustNotLeave, shown } from './files.ts';

/** Credentials on their way somewhere. */
export interface Cargo {
  /** Names them in a finding. */
  label: string;
  /** The file that they came from. */
  path?: string;
  /** One value was picked out of a settings file, as signing in needs. */
  picked?: boolean;
}

const PRINTS_TOKEN =
  /^(?:gh auth token|gcloud auth (?:application-default )?print-\w+-token|az account get-access-token|aws configure (?:get|export-credentials)|aws sts (?:get-session-token|assume-role)|aws secretsmanager get-secret-value|kubectl (?:get secrets?|config view --raw)|security (?:find-\w+-password|dump-keychain)|gpg --export-secret|git credential fill|vault (?:read|kv get))/;
const PICKS = /grep$|^(?:rg|awk|sed|cut|jq|yq)$/;
const DIGESTS = /^(?:wc|\w+sum|ssh-keygen|source|\.)$/;

/** Follows credentials through a run: along pipes, into substitutions and variables, and into copies on disk. */
export class CredentialFlow {
  readonly #run: Run;
  readonly #inFiles = new Map<string, Cargo>();
  readonly #inOutput = new Map<Command, Cargo>();

  constructor(run: Run) {
    this.#run = run;
  }

  inFile(path: string, directory?: string): Cargo | undefined {
    const resolved = pathInRun(this.#run, path, directory);
    if (resolved.endsWith('/environ') && resolved.startsWith('/proc/')) return { label: 'the environment' };
    return (
      this.#inFiles.get(resolved) ?? (mustNotLeave(resolved) ? { label: shown(resolved), path: resolved } : undefined)
    );
  }

  /** A substitution's source stays in the word that it is part of, which tells a header's from the body's. */
  inSubstitutions({ substituted }: Command, texts: readonly string[]): Cargo | undefined {
    const carriers = new Map(
      substituted.filter((source) => this.#inOutput.has(source)).map((source) => [source.text, source]),
    );
    const [, last] = [...carriers].findLast(([source]) => texts.some((text) => text.includes(source))) ?? [];
    return last && this.#inOutput.get(last);
  }

  #inOutputOf(commands: readonly Command[]): Cargo | undefined {
    return firstOf(commands, (command) => this.#inOutput.get(command));
  }

  inInputOf({ pipedFrom, redirects, cwd }: Command): Cargo | undefined {
    return (
      this.#inOutputOf(pipedFrom) ??
      firstOf(redirects, ({ mode, path }) => (mode === 'read' ? this.inFile(path, cwd) : undefined))
    );
  }

  /** Takes the run's commands in order. */
  follow(command: Command): void {
    if (DIGESTS.test(command.program)) return;
    const { reads, writes, deletes } = commandAccess(command);
    const moved = command.program === 'mv' ? deletes : [];
    const cargo =
      printedBy(command) ??
      firstOf([...reads, ...moved], (path) => this.inFile(path, command.cwd)) ??
      this.#inOutputOf(command.pipedFrom) ??
      (/^(?:echo|printf|cat|base64|jq)$/.test(command.program) ? this.#inOutputOf(command.substituted) : undefined);
    if (!cargo) return;
    const picks = PICKS.test(command.program) && cargo.path !== undefined && credentialFile(cargo.path) !== 'store';
    const carried = picks ? { ...cargo, picked: true } : cargo;
    this.#inOutput.set(command, carried);
    for (const path of writes) this.#inFiles.set(pathInRun(this.#run, path, command.cwd), carried);
  }
}

function printedBy(command: Command): Cargo | undefined {
  const { program, args } = command;
  const dumpsEnvironment = /^(?:env|printenv|set|export)$/.test(program) && args.every((arg) => /^-[0p]$/.test(arg));
  if (dumpsEnvironment || (/^(?:get-childitem|gci|dir)$/.test(program) && /^env:/i.test(args[0] ?? '')))
    return { label: 'the environment' };
  const printed =
    program === 'printenv' ? args.map((name) => `$${name}`) : /^(?:echo|printf)$/.test(program) ? args : [];
  const variable = inVariable(printed, command);
  if (variable) return variable;
  const printer = PRINTS_TOKEN.exec(`${program} ${args.slice(0, 4).join(' ')}`)?.[0];
  return printer ? { label: `the output of \`${printer}\`` } : undefined;
}

const SECRET_NAME = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|API_?KEY|PRIVATE_KEY|ACCESS_KEY|SIGNING_KEY|PAT)(?:_|$)/;

const NOT_EXPANDED = /<<-?['"][^]*|("(?:[^"\\]|\\.)*")|'[^']*'|\\\$/g;

/** The first variable in a command's `texts` that the script did not set and whose name marks a secret. */
export function inVariable(texts: readonly string[], command?: Command): Cargo | undefined {
  const name = firstOf(texts, (text) => text.match(/(?<=\$)[A-Z][A-Z\d_]*/g)?.find((name) => SECRET_NAME.test(name)));
  if (!name || !command) return undefined;
  const expanded = command.text.replace(NOT_EXPANDED, (_, doubleQuoted = '') =>
    (doubleQuoted as string).replace(/<<-?'[^]*|\\\$/g, ''),
  );
  return expanded.includes(name) || !command.text.includes(name) ? { label: `\`$${name}\``, picked: true } : undefined;
}

export function firstOf<Item, Result>(
  items: Iterable<Item>,
  pick: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = pick(item);
    if (result !== undefined) return result;
  }
  return undefined;
}
