import { Background, exited, type ImportedStep, settle } from '../outcome.ts';

const STILL_RUNNING = -1;
const SHELL = 'shell';

/** OpenHands has one shell. A command that outlasts its call is followed by calls that wait for it or type to it. */
export class Terminal {
  readonly #background = new Background();

  settle(step: ImportedStep, exitCode: number | undefined, output: string): void {
    const outcome = exited(exitCode === STILL_RUNNING ? undefined : exitCode, output);
    if (step.args.is_input === true || step.args.is_input === 'true' || step.args.command === '') {
      settle(step, { status: 'ok', output });
      this.#background.report(SHELL, outcome);
    } else {
      settle(step, outcome);
      if (exitCode === STILL_RUNNING) this.#background.start(SHELL, step);
    }
  }
}
