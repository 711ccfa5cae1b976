import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setOutput } from '@actions/core';
import type { Attestation } from '../../generated/attestation.ts';
import type { GitHub } from '../github.ts';
import { warn } from '../log.ts';

/** The files that later steps can read, each named by an output. */
export class ResultFiles {
  readonly #dir: string;
  readonly #paths: string[] = [];

  constructor(dir: string) {
    this.#dir = dir;
  }

  async add(output: string, name: string, content: string | object): Promise<void> {
    const path = join(this.#dir, name);
    await writeFile(path, typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
    this.#paths.push(path);
    setOutput(output, path);
  }

  /** Uploads the files so far as one artifact, and returns its address. */
  async upload({ runUrl }: GitHub, { certificate_id }: Attestation): Promise<string | undefined> {
    const { DefaultArtifactClient, GHESNotSupportedError } = await import('@actions/artifact');
    try {
      const { id } = await new DefaultArtifactClient().uploadArtifact(certificate_id, this.#paths, this.#dir);
      return `${runUrl}/artifacts/${id}`;
    } catch (error) {
      if (!(error instanceof GHESNotSupportedError)) throw error;
      warn('GitHub Enterprise Server cannot take the attestation from Aegis. Upload the attestation-path output.');
      return undefined;
    }
  }
}
