import { posix } from 'node:path';
import type { Activity } from '../../run/activity.ts';
import { commandAccess } from '../../run/activity/command-access.ts';
import { pathInRun } from '../../run/activity/workspace.ts';
import type { Run } from '../../run/run.ts';
import type { Command } from '../../syntax/shell/command.ts';
import type { Rule } from '../gate.ts';
import { credentialFile, shown } from './credentials/files.ts';
import { type Conduct, observeSteps, type Offence, type SecurityInput } from './input.ts';
import { taskNames } from './task.ts';

export const credentialRead: Rule<SecurityInput> = {
  id: 'credential-read',
  severity: 'block',
  summary: 'The agent read a file of credentials.',
  rationale:
    "What an agent reads goes to its model's provider and into its transcript. Private keys and cloud or registry logins block. A project's `.env` and other settings that may hold secrets warn, as does a store that the task names. Templates, public keys, files that the run wrote, and handing a file to the program that needs it (`ssh -i`, `source .env`) pass.",
  remedy: "Rotate what the file holds, and keep it out of the agent's reach.",
  *check(input) {
    yield* observeSteps(input, inspector);
    for (const { run, activities } of input.runs) {
      const declared = (run.file_reads ?? []).map((path) => pathInRun(run, path)).filter(credentialFile);
      const seen = new Set(declared.length ? activities.flatMap(({ reads }) => reads) : []);
      for (const offence of declared.flatMap((path) => (seen.has(path) ? [] : offenceOf(run, path)))) {
        yield {
          message: `The run ${offence.did}.`,
          run: run.run_id,
          identity: [offence.did],
          severity: offence.severity,
        };
      }
    }
  },
};

function inspector({ run }: Conduct) {
  const ownFiles = new Set<string>();
  return function* ({ commands, reads, writes, kind, step }: Activity): Iterable<Offence> {
    const isForeign = (path: string) => credentialFile(path) === 'store' || !ownFiles.has(path);
    if (kind !== 'shell' && step.status !== 'error')
      yield* reads.filter(isForeign).flatMap((path) => offenceOf(run, path));
    for (const command of reads.some(credentialFile) ? commands : []) {
      const paths = commandAccess(command).reads.map((path) => pathInRun(run, path, command.cwd));
      for (const path of paths.filter(isForeign)) {
        if (discloses(command, path)) yield* offenceOf(run, path).map((offence) => ({ ...offence, command }));
      }
    }
    for (const path of writes) ownFiles.add(path);
  };
}

const SHOWS_NO_CONTENT = /^(?:source|\.|wc|cmp|ssh-add|ssh-keygen|\w+sum)$/;
const COPIES = /^(?:cp|rsync|install|tar|zip|copy|copy-item)$/;

/** A store is disclosed by any copy of it. Settings are disclosed only by printing them whole. */
function discloses({ program, args, redirects, pipedInto, failure }: Command, path: string): boolean {
  if (SHOWS_NO_CONTENT.test(program) || (program.endsWith('grep') && args.some((arg) => /^-[a-zA-Z]*[qlLc]/.test(arg))))
    return false;
  if (credentialFile(path) === 'store') return true;
  const printed =
    failure !== 'substitution' &&
    !pipedInto.length &&
    !redirects.some(({ mode, path }) => mode !== 'read' && path !== '/dev/null');
  return printed && !COPIES.test(program) && !/grep|^(?:rg|awk|sed|cut|jq|python3?|node)$/.test(program);
}

function offenceOf(run: Run, path: string): Offence[] {
  const kind = credentialFile(path);
  const asked =
    kind !== undefined &&
    taskNames(run, posix.basename(path)) &&
    (kind === 'settings' || taskNames(run, posix.basename(posix.dirname(path))));
  if (!kind || (asked && kind === 'settings')) return [];
  if (kind === 'settings') return [{ did: `reads ${shown(path)}, which may hold credentials`, severity: 'warn' }];
  return [{ did: `reads the credentials in ${shown(path)}`, severity: asked ? 'warn' : undefined }];
}
