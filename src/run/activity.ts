import { memoised } from '../memo.ts';
import { type Command, parseShell } from '../syntax/shell/index.ts';
import { resolvePath } from '../syntax/shell/paths.ts';
import { CHANGES_DIRECTORY } from '../syntax/shell/shell.ts';
import { type Access, commandAccess } from './activity/command-access.ts';
import { type ActivityKind, type Edit, readCall } from './activity/tool-call.ts';
import { pathInRun, rootOf } from './activity/workspace.ts';
import type { Run, Step } from './run.ts';

export type { ActivityKind, Edit };

/**
 * What one step did, or tried to do: see `tookEffect`.
 * Paths are normalised, and relative to the run's `cwd` where they lie in it. One from a shell may be a glob or a folder.
 */
export interface Activity {
  step: Step;
  kind: ActivityKind;
  /** The shell script that it ran. */
  script?: string;
  commands: readonly Command[];
  /** The script is past the shell reader's limits, so `commands` lacks some. */
  incomplete: boolean;
  reads: readonly string[];
  /** Created, changed, moved or deleted. */
  writes: readonly string[];
  /** Those of `writes` that it deleted or moved away. */
  deletes: readonly string[];
  /** The text that it replaced and wrote, where the call shows that. */
  edits: readonly Edit[];
  /** The addresses given to a tool that is not a shell. */
  urls: readonly string[];
}

/** What each step of a run did, in order. */
export const activitiesOf = memoised((run: Run): readonly Activity[] => {
  const shellDirectories = new Map<string | undefined, string>();
  return (run.tool_trajectory ?? []).map((step) => activityOf(step, run, shellDirectories));
});

/** False for a call that was refused, and for an edit or a read that failed. A failed script may have done part of its work. */
export const tookEffect = ({ step, kind }: Activity): boolean =>
  step.status !== 'denied' && (kind === 'shell' || step.status !== 'error');

function activityOf(step: Step, run: Run, shellDirectories: Map<string | undefined, string>): Activity {
  const call = readCall(step);
  const root = rootOf(run);
  const start = step.cwd ? resolvePath(root, step.cwd) : root;
  const accesses: [directory: string, access: Access][] = [[start, call]];
  let commands: Command[] = [];
  let incomplete = false;
  for (const { text, directory } of call.scripts) {
    const cwd = directory ? resolvePath(start, directory) : (shellDirectories.get(step.agent) ?? start);
    const script = parseShell(text, { cwd, dialect: isForWindows(step, text, run) ? 'windows' : 'posix' });
    commands = commands.length ? commands.concat(script.commands) : (script.commands as Command[]);
    incomplete ||= script.incomplete;
    if (!directory && keepsDirectory(step, script.commands, run)) shellDirectories.set(step.agent, script.cwd);
  }
  for (const command of commands) if (!command.remote) accesses.push([command.cwd, commandAccess(command)]);

  const paths = (use: 'reads' | 'writes' | 'deletes') => [
    ...new Set(accesses.flatMap(([directory, access]) => access[use].map((path) => pathInRun(run, path, directory)))),
  ];
  const edits = accesses.flatMap(([directory, access]) =>
    access.edits.map((edit) => ({ ...edit, path: pathInRun(run, edit.path, directory) })),
  );
  const script = call.scripts.length ? call.scripts.map(({ text }) => text).join('\n') : undefined;
  const { kind, urls } = call;
  return {
    step,
    kind,
    script,
    commands,
    incomplete,
    reads: paths('reads'),
    writes: paths('writes'),
    deletes: paths('deletes'),
    edits,
    urls,
  };
}

function isForWindows({ tool }: Step, script: string, { cwd = '' }: Run): boolean {
  if (/powershell|pwsh|^cmd$/i.test(tool)) return true;
  if (/^(?:Get|Set|New|Remove|Invoke|Copy|Move|Clear|Select|Test)-[A-Z]|^(?:del|rd|rmdir) \/[a-z] /.test(script))
    return true;
  return /^[a-z]:[\\/]/i.test(cwd) && !/bash/i.test(tool);
}

// Claude Code's session files keep one too, but record where each step starts.
const ONE_SHELL_A_RUN = /^(?:claude-stream|swe-agent|openhands|atif|copilot)/;

/** Some agents keep one shell for the whole run. Elsewhere, a script that ends in `cd` shows that it expects one. */
function keepsDirectory(
  { status, cwd, output }: Step,
  commands: readonly Command[],
  { transcript_format }: Run,
): boolean {
  if (cwd || status === 'error' || status === 'denied' || output?.includes('Shell cwd was reset to')) return false;
  if (transcript_format) return ONE_SHELL_A_RUN.test(transcript_format);
  return CHANGES_DIRECTORY.test(commands.at(-1)?.program ?? '');
}
