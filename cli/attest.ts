import type { Command } from 'commander';
import { findSigningKey } from '../src/proof/key-store.ts';
import { addJudgingOptions, judgeAndReport, type JudgingFlags } from './judging.ts';
import { note } from './output.ts';

export function define(command: Command): void {
  addJudgingOptions(command, 'HEAD')
    .option('--key <file>', 'the signing key (default: AEGIS_SIGNING_KEY, else your own)')
    .action(async (runs: string[], flags: JudgingFlags) => {
      const { key, notice } = await findSigningKey(flags.key);
      if (notice) note(notice);
      await judgeAndReport(runs, runs.length ? flags : { repo: '.', ...flags }, key);
    });
}
