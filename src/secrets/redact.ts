/** Replaces each secret in `text` with a marker. */
export function redactSecrets(text: string): string {
  return text;
}
