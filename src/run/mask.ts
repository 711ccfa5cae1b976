import type { AgentRunBundle } from '../generated/bundle.ts';
import { isRecord } from '../json.ts';
import { redactMember, redactSecrets } from '../secrets/redact.ts';

/** A copy of the bundle with a marker in place of each secret. G1 judges a marker as the secret that it stands for. */
export function maskSecrets(bundle: AgentRunBundle): AgentRunBundle {
  let found = false;

  function noted(text: string, masked: string): string {
    found ||= masked !== text;
    return masked;
  }

  /** A password may show what it is only by its key. */
  function mask(value: unknown, key = ''): unknown {
    if (typeof value === 'string') return noted(value, redactMember(key, value));
    if (Array.isArray(value)) return value.map((item) => mask(item, key));
    if (!isRecord(value)) return value;
    const members = Object.entries(value).map(([name, member]) => [
      noted(name, redactSecrets(name)),
      mask(member, name),
    ]);
    return Object.fromEntries(members);
  }

  const masked = mask(bundle) as AgentRunBundle;
  return found ? { ...masked, secrets_masked: true } : masked;
}
