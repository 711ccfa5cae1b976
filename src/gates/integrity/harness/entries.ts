import type { ChangedFile } from '../../../change/change.ts';
import { memoised } from '../../../memo.ts';
import { quoteWords } from '../../../syntax/shell/command.ts';
import { namesTests } from '../../../syntax/test-command.ts';
import { circleSteps } from './ci/circleci.ts';
import { githubSteps } from './ci/github.ts';
import { gitlabSteps } from './ci/gitlab.ts';
import { otherSteps } from './ci/other-services.ts';
import { isPipeline, isShellScript } from './changed-files.ts';
import { folderOf, nameOf, type Project, unlessUnreadable } from './project.ts';
import { commandsReading } from './runners/index.ts';
import { TASK_RUNNERS } from './tasks/index.ts';
import type { Step } from './tasks/task.ts';

/** A way in which the project's tests get run. */
export interface Entry {
  kind: 'pipeline' | 'task' | 'settings';
  /** As a finding names it. */
  label: string;
  /** Why what it loses may not be lost. */
  doubt?: string;
  /** Empty at a side that does not have it. */
  stepsAt(project: Project): Promise<readonly Step[]>;
}

const pipelineSteps = memoised(async (project: Project) =>
  (await Promise.all([githubSteps, gitlabSteps, circleSteps, otherSteps].map((read) => read(project)))).flat(),
);

const BEFORE_MERGE: Entry = {
  kind: 'pipeline',
  label: 'CI',
  stepsAt: async (project) => (await pipelineSteps(project)).filter(({ beforeMerge }) => beforeMerge),
};

export const WHOLE_PIPELINE: Entry = { kind: 'pipeline', label: 'CI', stepsAt: pipelineSteps };

/** CI without the steps that are under a condition which `base` does not have. */
const underOldConditions = (base: Project): Entry => ({
  kind: 'pipeline',
  label: 'CI',
  doubt: 'it does when a new condition holds',
  async stepsAt(project) {
    const known = new Set((await pipelineSteps(base)).flatMap(({ conditions = [] }) => conditions));
    return (await pipelineSteps(project)).filter(
      ({ conditions = [], beforeMerge }) => beforeMerge && conditions.every((one) => known.has(one)),
    );
  },
});

/** The entries that a change to `files` may affect, at either side. */
export async function entriesFor(
  files: readonly ChangedFile[],
  { base, head }: { base: Project; head: Project },
): Promise<Entry[]> {
  const local = files.filter(({ path }) => !isPipeline(path));
  const entries = new Map<string, Entry>();
  const add = (kind: Entry['kind'], path: string, command: string, exists: (project: Project) => Promise<boolean>) => {
    const cwd = folderOf(path);
    const label = `\`${command}\`${cwd === '.' ? '' : ` in \`${cwd}\``}`;
    const stepsAt = async (project: Project) => ((await exists(project)) ? [{ path, cwd, script: command }] : []);
    if (!entries.has(label)) entries.set(label, { kind, label, stepsAt });
  };

  for (const folder of new Set(local.flatMap(({ oldPath }) => [folderOf(oldPath), '.']))) {
    for (const runner of TASK_RUNNERS) {
      const tasksAt = memoised(async (project: Project) => {
        const paths = await Promise.all(runner.files.map((name) => project.find(folder, [name])));
        const lists = paths.map(async (path) =>
          path
            ? ((await unlessUnreadable(runner.tasksIn(path, project))) ?? []).map((task) => ({ ...task, path }))
            : [],
        );
        return new Map((await Promise.all(lists)).flat().map((task) => [task.name, task]));
      });
      for (const side of [base, head]) {
        for (const { name, command, path } of (await tasksAt(side)).values()) {
          if (isTestTask(name)) add('task', path, command, async (project) => (await tasksAt(project)).has(name));
        }
      }
    }
  }
  for (const { oldPath: path, before, after } of local) {
    const [name, text] = [nameOf(path), `${before?.text ?? ''}\n${after?.text ?? ''}`];
    if (isShellScript(path, text) && isTestTask(name.replace(/\.\w+$/, ''))) {
      const start = /^#!/.test(text) ? [`./${name}`] : ['sh', name];
      const script = quoteWords(start).replace(name, path);
      const stepsAt = async (project: Project) =>
        (await project.paths()).has(path) ? [{ path, cwd: '.', script }] : [];
      entries.set(path, { kind: 'task', label: `\`${path}\``, stepsAt });
    }
    for (const command of commandsReading(name, text))
      add('settings', name === 'conftest.py' ? name : path, command, async () => true);
  }
  return [BEFORE_MERGE, WHOLE_PIPELINE, underOldConditions(base), ...entries.values()];
}

const isTestTask = (name: string): boolean =>
  (namesTests(name) || /^(?:check|ci|verify|validate)$/.test(name)) && !/watch|update|debug|bench|fuzz/.test(name);
