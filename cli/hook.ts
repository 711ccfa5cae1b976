import type { Command } from 'commander';
import { readText } from '../src/files.ts';
import { answerHook, type HookOptions } from '../src/hook/answer.ts';
import { addPolicyOptions } from './options.ts';
import { inertJson, print, reportFailure } from './output.ts';

/** Every agent takes status 2 as an order to block, and 1 as a failure to show and get past. */
const HOOK_FAILED = 1;

export function define(command: Command): void {
  addPolicyOptions(command)
    .option('--base <ref>', 'what the work is compared with (default: the default branch, else HEAD)')
    .addHelpText('after', '\nReads the event on standard input. `aegis init --hook AGENT` sets it up.')
    .exitOverride((error) => {
      process.exitCode = error.exitCode && HOOK_FAILED;
      throw error;
    })
    .action(async (options: HookOptions) => {
      try {
        const answer = await answerHook(await readText('-'), options);
        if (answer) print(inertJson(answer));
      } catch (error) {
        await reportFailure(error);
        process.exitCode = HOOK_FAILED;
      }
    });
}
