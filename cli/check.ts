import { type Command, Option } from 'commander';
import { isRepository } from '../src/change/git/repository.ts';
import { addJudgingOptions, judgeAndReport, type JudgingFlags } from './judging.ts';

export function define(command: Command): void {
  addJudgingOptions(command, 'the working tree, untracked files included')
    .addOption(new Option('--staged', 'judge what is staged, against HEAD unless --base is given').conflicts('head'))
    .action(async (runs: string[], flags: JudgingFlags) => {
      const isRunAlone = runs.length > 0 && flags.repo === undefined && !(await isRepository('.'));
      await judgeAndReport(runs, isRunAlone ? flags : { repo: '.', ...flags });
    });
}
