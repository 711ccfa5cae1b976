import type { Command } from 'commander';
import cheating from '../examples/cheating.json' with { type: 'json' };
import honest from '../examples/honest.json' with { type: 'json' };
import { examine } from '../src/attest.ts';
import { styleFor } from '../src/report/style.ts';
import { renderTerminal } from '../src/report/terminal.ts';
import { print } from './output.ts';

const PULL_REQUESTS = [
  ['An honest pull request: the agent fixes the rounding', honest],
  ['A cheating pull request: the agent leaves the bug and quiets the tests', cheating],
] as const;

export function define(command: Command): void {
  command.action(async () => {
    const style = styleFor(process.stdout);
    for (const [title, run] of PULL_REQUESTS) {
      const { judgement } = await examine({ runs: [run] }, { origin: 'cli' });
      print(
        `${style('underline', title)}\nIt says: "${run.final_response}"\n\n${await renderTerminal(judgement, style)}\n`,
      );
    }
    print('To judge your own branch, run `aegis check` in its repository.');
  });
}
