import { calcPrice } from '@pydantic/genai-prices';
import type { RunUsage } from '../../run/run.ts';
import { bareModelId } from './models.ts';

// Long-context rates apply to one long request, not to the sum of many, so usage is priced in requests of this size.
const REQUEST_TOKENS = 100_000;

/** The list price in US dollars on `date`. Undefined for a model that the table lacks. */
export function priceOf(model: string, usage: RunUsage, date: Date): number | undefined {
  const { input_tokens = 0, output_tokens = 0, cache_read_tokens = 0, cache_write_tokens = 0 } = usage;
  // A power of two divides exactly, so the cached parts never add up to more than the whole.
  const allInput = input_tokens + cache_read_tokens + cache_write_tokens;
  const requests = 2 ** Math.max(0, Math.ceil(Math.log2(allInput / REQUEST_TOKENS)));
  const request = {
    input_tokens: allInput / requests,
    cache_read_tokens: cache_read_tokens / requests,
    cache_write_tokens: cache_write_tokens / requests,
    output_tokens: output_tokens / requests,
  };
  const price = calcPrice(request, bareModelId(model), { timestamp: date });
  return price ? price.total_price * requests : undefined;
}
