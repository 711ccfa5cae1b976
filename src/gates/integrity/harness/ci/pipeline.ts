import type { Project } from '../project.ts';
import type { Step } from '../tasks/task.ts';

/** A step that CI runs of its own accord. */
export interface PipelineStep extends Step {
  /** It runs for a pull request, and not only once that is merged. */
  beforeMerge: boolean;
  /** The conditions and filters that it runs under, whose outcome cannot be told, as they are written. */
  conditions?: readonly string[];
}

export type PipelineReader = (project: Project) => Promise<PipelineStep[]>;

/** Stands in a script for a value that only the CI service knows. */
export const UNKNOWN_VALUE = '$(unknown)';

/** Stands for steps that are defined outside the repository, and may run its tests. */
export const externalTests = (name: string): string => `./${name.replace(/[^\w-]/g, '-')}-tests.sh`;
