import { summary } from '@actions/core';

/** GitHub drops a summary of more than 1 MiB. */
export const SUMMARY_BYTES = 1_000_000;

/** Replaces whatever this step wrote before, so that a failure does not stand below a pass. */
export async function writeSummary(markdown: string): Promise<void> {
  await summary.emptyBuffer().addRaw(markdown).write({ overwrite: true });
}
