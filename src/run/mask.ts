import type { AgentRunBundle } from '../generated/bundle.ts';
import { isRecord } from '../json.ts';
import { redactSecrets } from '../secrets/redact.ts';

/** A copy of the bundle with a marker in place of each secret. G1 judges a marker as the secret that it stands for. */
export function maskSecrets(bundle: AgentRunBundle): AgentRunBundle {
  let found = false;

  function maskText(text: string): string {
    const masked = redactSecrets(text);
    found ||= masked !== text;
    return masked;
  }

  function mask(value: unknown): unknown {
    if (typeof value === 'string') return maskText(value);
    if (Array.isArray(value)) return value.map(mask);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [maskText(key), mask(member)]));
  }

  const masked = mask(bundle) as AgentRunBundle;
  return found ? { ...masked, secrets_masked: true } : masked;
}
