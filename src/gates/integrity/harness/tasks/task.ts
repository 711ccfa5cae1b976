import type { ShellOptions } from '../../../../syntax/shell/command.ts';
import type { Project } from '../project.ts';

/** A piece of shell that a pipeline or a task runs. */
export interface Step extends ShellOptions {
  /** The file that it is written in. */
  path: string;
  script: string;
  cwd: string;
  env?: ReadonlyMap<string, string>;
  /** The setting that lets it fail without consequence, as a finding names it. */
  mask?: string;
}

/** A command that may stand for others. */
export interface Request {
  program: string;
  args: readonly string[];
  cwd: string;
  env: ReadonlyMap<string, string>;
  project: Project;
}

/** A program that runs commands which the repository defines. */
export interface TaskRunner {
  programs: readonly string[];
  /** The names of the files that define its tasks. */
  files: readonly string[];
  /** The tasks that a file defines, each with the command that starts it. */
  tasksIn(path: string, project: Project): Promise<{ name: string; command: string }[]>;
  /** Undefined if the repository does not define what is asked for. */
  stepsOf(request: Request): Promise<Step[] | undefined>;
}
