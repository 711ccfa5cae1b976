import type { RunUsage } from '../../run.ts';
import { asEntry } from '../fields.ts';
import { usageWithCacheInInput } from '../ledger.ts';

export function codexUsage(value: unknown): RunUsage {
  const { input_tokens, output_tokens, cached_input_tokens } = asEntry(value);
  return usageWithCacheInInput({ input: input_tokens, output: output_tokens, cacheRead: cached_input_tokens });
}
