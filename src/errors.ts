/** Aegis could not run. The message names the cause and the fix, and is shown without a stack trace. */
export class AegisError extends Error {
  override readonly name = 'AegisError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
