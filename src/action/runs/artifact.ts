import { context } from '@actions/github';
import type { RestEndpointMethodTypes } from '@octokit/rest';
import { AegisError } from '../../errors.ts';
import { sha256Hex } from '../../hash.ts';
import { statusOf } from '../api-error.ts';
import { FULL_PAGE, type GitHub, type Pull } from '../github.ts';
import { RUN_BYTES_LIMIT, type RunFolder, tooLarge } from './folder.ts';
import { saveZipEntries } from './zip.ts';

type Artifact = RestEndpointMethodTypes['actions']['getArtifact']['response']['data'];

const ZIP_MAGIC = 'PK';

/** This workflow run, then those of the pull request's commit, newest first. Every event so finds the same artifact. */
export async function candidateRuns({ api, repo }: GitHub, pull: Pull, head: string): Promise<number[]> {
  const runs = await api.paginate(api.rest.actions.listWorkflowRunsForRepo, { ...repo, head_sha: head, ...FULL_PAGE });
  // Anyone can push the same commit to a fork of their own, and have it run there.
  const own = runs.filter((run) => run.head_repository?.id === pull.head.repo?.id).map(({ id }) => id);
  return [...new Set([context.runId, ...own.sort((a, b) => b - a)])];
}

/** Saves the runs in the artifact called `name`, from the first of `runIds` that has one. */
export async function saveArtifact(github: GitHub, name: string, runIds: number[], folder: RunFolder): Promise<void> {
  const artifact = await findArtifact(github, name, runIds);
  const label = `the artifact ${name}`;
  if (artifact.size_in_bytes > RUN_BYTES_LIMIT) throw tooLarge(label);
  const bytes = artifact.expired ? undefined : await download(github, artifact);
  if (!bytes) throw new AegisError(`${label}: has expired. Upload the run again.`);
  if (artifact.digest !== `sha256:${sha256Hex(bytes)}`) {
    throw new AegisError(`${label}: does not match its digest. Upload it again, with upload-artifact v4 or later.`);
  }
  if (bytes.toString('latin1', 0, ZIP_MAGIC.length) === ZIP_MAGIC) await saveZipEntries(bytes, label, folder);
  else await folder.save(name, [bytes]);
}

async function findArtifact({ api, repo }: GitHub, name: string, runIds: number[]): Promise<Artifact> {
  for (const run_id of runIds) {
    const found = await api.paginate(api.rest.actions.listWorkflowRunArtifacts, {
      ...repo,
      run_id,
      name,
      ...FULL_PAGE,
    });
    // Each attempt of a run may upload its own.
    const [newest] = found.sort((a, b) => b.id - a.id);
    if (newest) return newest;
  }
  throw new AegisError(`the artifact ${name}: was not found. Upload it before Aegis runs, or correct bundle-artifact.`);
}

/** Undefined if it is gone. The redirect to storage leaves GitHub's origin, so fetch drops the token there. */
async function download({ api, repo }: GitHub, { id }: Artifact): Promise<Buffer | undefined> {
  try {
    const request = { ...repo, artifact_id: id, archive_format: 'zip', request: { parseSuccessResponseBody: false } };
    const body = (await api.rest.actions.downloadArtifact(request)).data as AsyncIterable<Uint8Array>;
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body) {
      if ((size += chunk.length) > RUN_BYTES_LIMIT) throw tooLarge('the artifact');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (statusOf(error) === 410) return undefined;
    throw error;
  }
}
