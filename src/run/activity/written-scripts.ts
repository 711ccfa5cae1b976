import type { Command } from '../../syntax/shell/command.ts';
import { POSIX_SHELL } from '../../syntax/shell/wrappers.ts';
import { type Activity, activitiesOf, activityOf } from '../activity.ts';
import type { Run } from '../run.ts';
import { isInterpreter } from './inline-code.ts';
import { pathInRun } from './workspace.ts';

/**
 * A run's activities, and after a step that starts a script which the run wrote, what that script does.
 * Each text is read the first time that it runs, so the cost stays linear.
 */
export function withWrittenScripts(run: Run): Activity[] {
  const unread = new Map<string, string>();
  const activities: Activity[] = [];
  const visit = (activity: Activity, depth: number) => {
    activities.push(activity);
    for (const { path, after } of activity.edits) if (after) unread.set(path, `${unread.get(path) ?? ''}${after}\n`);
    for (const command of unread.size && depth < DEEPEST_SCRIPT ? activity.commands : []) {
      const name = scriptStartedBy(command);
      const path = name && pathInRun(run, name, command.cwd);
      const text = path && unread.get(path);
      if (!text) continue;
      unread.delete(path);
      const isProgram = isInterpreter(command) || /\.(?:py|[cm]?js|rb)$/.test(path);
      const args = { command: isProgram ? ['python', '-c', text] : text };
      const inner = activityOf({ ...activity.step, tool: 'bash', args, cwd: command.cwd }, run);
      visit({ ...inner, step: { ...activity.step, output: undefined } }, depth + 1);
    }
  };
  for (const activity of activitiesOf(run)) visit(activity, 0);
  return activities;
}

const DEEPEST_SCRIPT = 32;

function scriptStartedBy(command: Command): string | undefined {
  const { program, name, args } = command;
  if (!POSIX_SHELL.test(program) && !isInterpreter(command) && program !== 'source' && program !== '.') {
    return name.includes('/') ? name : undefined;
  }
  return args[0] === '-n' || args.includes('-m')
    ? undefined
    : args.find((arg) => !/^(?:-|run$|python3?$|node$)/.test(arg));
}
