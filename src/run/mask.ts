import type { AgentRunBundle } from '../generated/bundle.ts';
import { isRecord } from '../json.ts';
import { redactSecrets } from '../secrets/redact.ts';

/** A copy of the bundle with a marker in place of each secret. */
export const maskSecrets = (bundle: AgentRunBundle): AgentRunBundle => masked(bundle) as AgentRunBundle;

function masked(value: unknown): unknown {
  if (typeof value === 'string') return redactSecrets(value);
  if (Array.isArray(value)) return value.map(masked);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [redactSecrets(key), masked(member)]));
}
