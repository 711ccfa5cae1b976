import type { Step } from '../run.ts';

export type Outcome = Pick<Step, 'status' | 'output' | 'exit_code'>;
export type ImportedStep = Omit<Step, 'number' | 'malformed'>;

/** How a command ended. With no exit code, that is unknown. */
export function exited(exit_code: number | undefined, output: string | undefined): Outcome {
  return exit_code === undefined
    ? { status: 'unknown', output }
    : { status: exit_code ? 'error' : 'ok', exit_code, output };
}

export function settle(step: ImportedStep | undefined, outcome: Outcome): void {
  if (step) Object.assign(step, outcome);
}

/** Commands that outlived their call. What later calls learn of one goes to the step that started it. */
export class Background {
  readonly #running = new Map<string, ImportedStep>();

  start(handle: string, step: ImportedStep): void {
    step.status = 'unknown';
    this.#running.set(handle, step);
  }

  /** An outcome that is `unknown` means that it is still running. */
  report(handle: string | undefined, { output = '', ...ending }: Outcome): void {
    const step = handle === undefined ? undefined : this.#running.get(handle);
    if (!step) return;
    settle(step, { ...(ending.status === 'unknown' ? step : ending), output: (step.output ?? '') + output });
  }
}
