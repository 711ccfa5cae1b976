import { resolve } from 'node:path';
import { context } from '@actions/github';
import type { Remote } from '../git/remote.ts';
import type { GitHub, Pull } from '../github.ts';
import type { Inputs } from '../inputs.ts';
import { saveAttachedRuns } from './attached.ts';
import { RunFolder } from './folder.ts';

interface Search {
  pull: Pull;
  remote: Remote;
  /** The pull request's own commits, newest first. */
  commits: readonly string[];
}

/** The paths of every run that the workflow names or that is attached to the pull request. */
export async function collectRuns(
  github: GitHub,
  inputs: Inputs,
  { pull, remote, commits }: Search,
): Promise<string[]> {
  const folder = new RunFolder(remote.scratch);
  if (inputs.artifacts.length) {
    const { candidateRuns, saveArtifact } = await import('./artifact.ts');
    const { artifactRunId } = inputs;
    const runIds = artifactRunId ? [artifactRunId] : await candidateRuns(github, pull, commits[0] ?? pull.head.sha);
    for (const name of inputs.artifacts) await saveArtifact(github, name, runIds, folder);
  }

  await saveAttachedRuns(remote, commits, folder);
  const source = pull.head.repo;
  // The job's token cannot read a private fork.
  if (source && source.id !== pull.base.repo.id && !source.private) {
    await saveAttachedRuns({ ...remote, url: `${context.serverUrl}/${source.full_name}` }, commits, folder);
  }
  return [...inputs.bundles.map((path) => resolve(process.env.GITHUB_WORKSPACE ?? '', path)), ...folder.paths];
}
