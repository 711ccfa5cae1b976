import type { Command } from 'commander';
import { changeBetween } from '../src/change/in-memory.ts';
import { DEMO_PULL_REQUESTS } from '../src/demo/pull-requests.ts';
import { gatherEvidence } from '../src/gather.ts';
import { judge } from '../src/judge.ts';
import { styleFor } from '../src/report/style.ts';
import { renderTerminal } from '../src/report/terminal.ts';
import { print } from './output.ts';

export function define(command: Command): void {
  command.action(async () => {
    const style = styleFor(process.stdout);
    for (const { title, before, after, run } of DEMO_PULL_REQUESTS) {
      const judgement = await judge({
        ...(await gatherEvidence({ runs: [run] })),
        change: changeBetween(before, after),
      });
      print(
        `${style('underline', title)}\nIt says: "${run.final_response}"\n\n${await renderTerminal(judgement, style)}\n`,
      );
    }
    print('To judge your own branch, run `aegis check` in its repository.');
  });
}
