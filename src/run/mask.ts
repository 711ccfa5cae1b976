import type { AgentRunBundle } from '../generated/bundle.ts';
import { isRecord } from '../json.ts';
import { redactSecrets } from '../secrets/redact.ts';

const LABEL_LENGTH = 100;

/** A copy of the bundle with a marker in place of each secret. G1 judges a marker as the secret that it stands for. */
export function maskSecrets(bundle: AgentRunBundle): AgentRunBundle {
  let found = false;

  function maskText(text: string): string {
    const masked = redactSecrets(text);
    found ||= masked !== text;
    return masked;
  }

  /** A password may show what it is only by its key, so the two are read together. */
  function maskMember(key: string, text: string): string {
    const label = `${key.slice(-LABEL_LENGTH)}="`;
    const masked = maskText(`${label}${text}"`);
    return masked.startsWith(label) && masked.endsWith('"') ? masked.slice(label.length, -1) : maskText(text);
  }

  function mask(value: unknown, key = ''): unknown {
    if (typeof value === 'string') return maskMember(key, value);
    if (Array.isArray(value)) return value.map((item) => mask(item, key));
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [maskText(name), mask(member, name)]));
  }

  const masked = mask(bundle) as AgentRunBundle;
  return found ? { ...masked, secrets_masked: true } : masked;
}
