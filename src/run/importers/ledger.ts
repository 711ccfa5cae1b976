import { withoutNulls } from '../../json.ts';
import type { RunUsage } from '../run.ts';
import { asCount, asEntry, sumOf } from './fields.ts';

/** Tokens that one model response, or one stretch of a run, used. */
export interface Spend {
  usage: RunUsage;
  model?: string;
  agent?: string;
  /** Another spend includes this one, which only tells a subagent's share. */
  isShare?: boolean;
}

const KINDS = ['input_tokens', 'output_tokens', 'cache_read_tokens', 'cache_write_tokens'] as const;

export class Ledger {
  readonly #spends = new Map<unknown, Spend>();

  /** A response is often written several times as it grows, so the largest figures under one `id` stand. */
  add(spend: Spend, id: unknown = spend): Spend {
    const earlier = this.#spends.get(id ?? spend);
    if (!earlier) this.#spends.set(id ?? spend, spend);
    for (const kind of KINDS) {
      const figure = spend.usage[kind];
      if (earlier && figure !== undefined) earlier.usage[kind] = Math.max(earlier.usage[kind] ?? 0, figure);
    }
    return earlier ?? spend;
  }

  total(): RunUsage | undefined {
    return totalOf(this.#counted());
  }

  /** Undefined where `model` used it all. */
  byModel(model = 'unknown'): Record<string, RunUsage> | undefined {
    const groups = [...Map.groupBy(this.#counted(), (spend) => spend.model ?? model)];
    const totals = groups.flatMap(([name, spends]) => {
      const total = totalOf(spends);
      return total ? [[name, total] as const] : [];
    });
    return totals.some(([name]) => name !== model) ? Object.fromEntries(totals) : undefined;
  }

  byAgent(): Map<string | undefined, { model_id?: string; usage?: RunUsage }> {
    const groups = [...Map.groupBy(this.#spends.values(), (spend) => spend.agent)];
    return new Map(
      groups.map(([agent, spends]) => [agent, { model_id: spends.at(-1)?.model, usage: totalOf(spends) }]),
    );
  }

  #counted(): Spend[] {
    return [...this.#spends.values()].filter(({ isShare }) => !isShare);
  }
}

function totalOf(spends: readonly Spend[]): RunUsage | undefined {
  const sums = KINDS.map((kind) => [kind, sumOf(spends.map(({ usage }) => usage[kind]))] as const);
  return sums.some(([, sum]) => sum !== undefined) ? withoutNulls(Object.fromEntries(sums)) : undefined;
}

export interface Figures {
  input?: unknown;
  output?: unknown;
  cacheRead?: unknown;
  cacheWrite?: unknown;
}

export const usageOf = ({ input, output, cacheRead, cacheWrite }: Figures): RunUsage => ({
  input_tokens: asCount(input),
  output_tokens: asCount(output),
  cache_read_tokens: asCount(cacheRead),
  cache_write_tokens: asCount(cacheWrite),
});

/** For a format whose input count includes the cached tokens. */
export function usageWithCacheInInput(figures: Figures): RunUsage {
  const usage = usageOf(figures);
  const cached = (usage.cache_read_tokens ?? 0) + (usage.cache_write_tokens ?? 0);
  return { ...usage, input_tokens: usage.input_tokens && Math.max(0, usage.input_tokens - cached) };
}

/** The `usage` of a Chat Completions or Responses API reply, as LiteLLM passes it on. */
export function completionUsage(value: unknown): RunUsage {
  const usage = asEntry(value);
  return usageWithCacheInInput({
    input: usage.prompt_tokens ?? usage.input_tokens,
    output: usage.completion_tokens ?? usage.output_tokens,
    cacheRead: asEntry(usage.prompt_tokens_details ?? usage.input_tokens_details).cached_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
  });
}
