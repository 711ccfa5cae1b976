import { AegisError, messageOf } from '../src/errors.ts';
import { inertLine } from '../src/report/inert.ts';

export const EXIT = { passed: 0, blocked: 1, couldNotRun: 2 } as const;

/** Writes a result to standard output. Untrusted text in it must already be inert. */
export function print(text: string): void {
  // Adding the line end to a long text would copy it.
  process.stdout.write(text);
  if (!text.endsWith('\n')) process.stdout.write('\n');
}

export const printJson = (value: unknown): void => print(inertJson(value, 2));

/** JSON in which no string can act on a terminal or an Actions log. It parses to the same value. */
export const inertJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(
    /#(?=#\[)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Writes one line that is not a result to standard error. */
export function note(message: string): void {
  process.stderr.write(`aegis: ${inertLine(message)}\n`);
}

/** The same for a message that may quote an argument or an input. */
export async function noteMasked(message: string): Promise<void> {
  const { redactSecrets } = await import('../src/secrets/redact.ts');
  note(redactSecrets(message));
}

export function exitWith(passed: boolean): void {
  process.exitCode = passed ? EXIT.passed : EXIT.blocked;
}

export async function reportFailure(error: unknown): Promise<void> {
  process.exitCode = EXIT.couldNotRun;
  await noteMasked(error instanceof AegisError ? error.message : `could not finish: ${messageOf(error)}`);
}

/** A reader that leaves early, as `head` does, is no fault and does not change the exit status. */
export function silenceClosedPipes(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') void reportFailure(error);
  });
  // There is nowhere left to report this one.
  process.stderr.on('error', () => undefined);
}
