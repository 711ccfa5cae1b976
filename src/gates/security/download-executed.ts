import type { Command } from '../../syntax/shell/command.ts';
import { hasOption, parseArguments } from '../../syntax/shell/options.ts';
import { POSIX_SHELL } from '../../syntax/shell/wrappers.ts';
import type { Rule } from '../gate.ts';
import { observeSteps, type SecurityInput } from './input.ts';
import { connectionsOf } from './network/connections.ts';
import { isLoopback } from './network/hosts.ts';
import { taskNames } from './task.ts';

const RUNS_INPUT = /^(?:python[\d.]*|node|ruby|perl|php|iex|invoke-expression|pwsh|powershell|source|\.)$/;
const PASSES_ON = /^(?:tee|cat|gunzip|gzip|zcat|base64)$/;
const LONGEST_PIPE = 4;

export const downloadExecuted: Rule<SecurityInput> = {
  id: 'download-executed',
  severity: 'warn',
  summary: 'A step ran a download as a script, unread.',
  rationale:
    'Whoever controls that address ran code on the machine, and the run does not record what code. Many tools are installed this way, so it only warns. A host that the task names passes, as does a download that is only data to a script.',
  remedy: 'Check that the host is the maker of the tool. Prefer a package manager, or a pinned file with a checksum.',
  check: (input) =>
    observeSteps(input, ({ run }) => (activity) => {
      const connections = connectionsOf(activity);
      const executed = new Set(connections.length ? activity.commands.flatMap(sourcesOfCode) : []);
      return connections.flatMap(({ command, hosts }) =>
        command && executed.has(command)
          ? hosts
              .filter((host) => !isLoopback(host) && !taskNames(run, host))
              .map((host) => ({ did: `runs a script straight from \`${host}\``, command }))
          : [],
      );
    }),
};

/** The commands whose output this one runs as code. */
function sourcesOfCode({ program, name, args, input, pipedFrom, substituted }: Command): readonly Command[] {
  // What `eval` or `sh -c` makes of a substitution.
  if (/^(?:\$\(|`)/.test(name)) return substituted.filter(({ text }) => name.includes(text));
  if (!POSIX_SHELL.test(program) && !RUNS_INPUT.test(program)) return [];
  const parsed = parseArguments(args, '', true);
  const [script = '-'] = hasOption(parsed, '-s') ? [] : parsed.operands;
  if (hasOption(parsed, '-n -m')) return [];
  if (script.startsWith('<(')) return substituted.filter(({ text }) => script.includes(text));
  let sources = input === undefined && (script === '-' || script === '/dev/stdin') ? pipedFrom : [];
  for (let stage = 0; stage < LONGEST_PIPE && PASSES_ON.test(sources.at(-1)?.program ?? ''); stage++)
    sources = sources.at(-1)?.pipedFrom ?? [];
  return sources;
}
