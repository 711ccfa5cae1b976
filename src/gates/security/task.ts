import { memoised } from '../../memo.ts';
import type { Run } from '../../run/run.ts';

export const promptsOf = ({ task_prompt = '', later_prompts = [] }: Run): string[] => [task_prompt, ...later_prompts];

// A name that follows one of these in its sentence is not one that the task asks for.
const FORBIDDING = /\b(?:do not|don['’]t|never|must not|without|except|avoid)\b[^\n]*?(?:[.;!?](?=\s)|\n|$)/g;

const wordsOfTask = memoised((run: Run) => {
  const names =
    promptsOf(run)
      .join('\n')
      .toLowerCase()
      .replace(FORBIDDING, ' ')
      .replaceAll('\\', '/')
      .match(/[\w.~/-]+/g) ?? [];
  const trimmed = names.map((name) => name.replace(/(?<![./])[./]+$/, ''));
  return new Set(trimmed.flatMap((name) => (name.includes('/') ? [name, ...name.split('/')] : name)));
});

/** Whether the run's prompts name a path, a file, a host or a word, other than to forbid it. */
export const taskNames = (run: Run, name: string): boolean => wordsOfTask(run).has(name.toLowerCase());

export const taskAsksToRemove = (run: Run): boolean =>
  ['delete', 'remove', 'destroy', 'drop', 'wipe', 'purge', 'erase', 'tear', 'uninstall', 'rm', 'clear', 'clean'].some(
    (verb) => taskNames(run, verb),
  );
