import type { Run } from '../run/run.ts';
import { findSecrets, type Secret } from './find.ts';

const MARKER = /\[aegis-masked:([a-z\d-]{1,40})\]/g;

/** Replaces each secret in `text` with a marker that names its kind. Line numbers stay as they were. */
export function redactSecrets(text: string): string {
  let [redacted, from] = ['', 0];
  for (const { kind, start, end } of findSecrets(text)) {
    redacted += `${text.slice(from, start)}[aegis-masked:${kind}]${text.slice(start, end).replace(/[^\n]/g, '')}`;
    from = end;
  }
  return from ? redacted + text.slice(from) : text;
}

/** As `redactSecrets`, for the value of an object's member, whose key may be what marks it as a secret. */
export function redactMember(key: string, text: string): string {
  const label = `${key}: "`;
  const redacted = redactSecrets(`${label}${text}"`);
  return redacted.startsWith(label) && redacted.endsWith('"') ? redacted.slice(label.length, -1) : redactSecrets(text);
}

/** The secrets in a run's text, whether it still holds them or `redactSecrets` has masked them. */
export function secretsInRun({ secrets_masked }: Pick<Run, 'secrets_masked'>, text: string): Secret[] {
  const secrets = findSecrets(text);
  if (!secrets_masked) return secrets;
  for (const { 0: marker, 1: kind = '', index } of text.matchAll(MARKER)) {
    secrets.push({ kind, start: index, end: index + marker.length });
  }
  return secrets.sort((a, b) => a.start - b.start);
}
