import type { Invocation, Mask } from '../invocations.ts';
import type { Project } from '../project.ts';

/** What a runner can choose a test by. */
export interface TestCase {
  name: string;
  /** The classes, modules or `describe` blocks around it, outermost first. */
  suites: readonly string[];
  /** pytest's marks and JUnit's tags and categories, inherited ones included. */
  tags: readonly string[];
  /** Its source. */
  text: string;
}

/** The tests that one invocation runs. */
export interface Selection {
  runsFile(path: string): boolean;
  /** Set where only some tests of a file may run. Filters with the same key choose the same tests. */
  filter?: { key: string; runs(path: string, test: TestCase): boolean };
  /** Set where the runner's own settings make it succeed when a test fails. */
  mask?: Mask;
}

export type Selector = (invocation: Invocation, project: Project) => Promise<Selection>;

export const NOTHING: Selection = { runsFile: () => false };

/** A filter, if any of the `settings` that it rests on is given. */
export function filterOn(
  settings: readonly (string | undefined | readonly string[])[],
  runs: (path: string, test: TestCase) => boolean,
): Selection['filter'] {
  return settings.some((setting) => setting?.length) ? { key: JSON.stringify(settings), runs } : undefined;
}

export const maskOn = (by: string, { trail }: Invocation, path = trail.at(-1) ?? ''): Mask => ({ by, path });

/** Arguments without the variables that are not known, which are taken to be empty. Within a word, one is any text. */
export const knownWords = (words: readonly string[]): string[] =>
  words
    .filter((word) => word && !/^\$(?:[\w@*]+$|[({])/.test(word))
    .map((word) => word.replace(/\$\(unknown\)|\$\w+/g, '*'));

/** The last value of an option, unless that is computed. */
export const lastKnown = (values: readonly string[]): string | undefined =>
  /\$[\w({]/.test(values.at(-1) ?? '') ? undefined : values.at(-1) || undefined;
