import type { Evidence } from '../../evidence.ts';
import type { Run, RunSubagent, RunUsage } from '../../run/run.ts';
import { timeOf } from '../time-of-run.ts';

export interface Cost {
  usd: number;
  /** Priced from usage, not recorded. */
  estimated: boolean;
  /** Some of the usage could not be priced, so the true cost is higher. */
  partial: boolean;
}

/** What a run, or one of its subagents, used and was allowed. What is absent is unknown, or unlimited. */
export interface Spend {
  run: Run;
  subagent?: string;
  tokens?: number;
  tokenLimit?: number;
  cost?: Cost;
  cap?: number;
}

/** How a message names the spender. */
export const spender = ({ subagent }: Spend): string =>
  subagent === undefined ? 'The run' : `Subagent \`${subagent}\``;

export const spendIdentity = ({ run, subagent = '' }: Spend): string[] => [run.run_id, subagent];

/** The run's own spend, then each subagent's where policy limits it. */
export async function spendsOf(run: Run, { policy: { limits }, now }: Evidence): Promise<Spend[]> {
  const date = new Date(timeOf(run, now));
  const byModel = Object.entries(run.usage_by_model ?? {});
  const usages: ModelUsage[] = byModel.length ? byModel : [[run.model_id, run.usage]];
  const subagents = run.subagents ?? [];
  const own: Spend = {
    run,
    // Where the figures disagree the largest counts, so that a bundle cannot understate itself.
    tokens: pick(Math.max, [
      run.tokens_used,
      tokensOf([run.usage]),
      tokensOf(byModel.map(([, usage]) => usage)),
      tokensOf(subagents.map(({ usage }) => usage)),
    ]),
    tokenLimit: limits.tokens,
    cost: (await costOf(run.cost_usd, usages, date)) ?? costOfParts(subagents),
    cap: pick(Math.min, [run.budget_cap_usd, limits.cost_usd]),
  };

  const { subagent_tokens: tokenLimit, subagent_cost_usd: cap } = limits;
  if (tokenLimit === undefined && cap === undefined) return [own];
  const spendOf = async ({ id, model_id = run.model_id, usage, cost_usd }: RunSubagent): Promise<Spend> => {
    const cost = cap === undefined ? undefined : await costOf(cost_usd, [[model_id, usage]], date);
    return { run, subagent: id, tokens: tokensOf([usage]), tokenLimit, cost, cap };
  };
  return [own].concat(await Promise.all(subagents.map(spendOf)));
}

type ModelUsage = [model: string | undefined, usage: RunUsage | undefined];

function pick(choose: (a: number, b: number) => number, values: (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length ? known.reduce((a, b) => choose(a, b)) : undefined;
}

/** Cache reads are left out: a long session reads its own history again on every turn. */
function tokensOf(usages: (RunUsage | undefined)[]): number | undefined {
  const counts = usages.flatMap((usage) => [usage?.input_tokens, usage?.output_tokens, usage?.cache_write_tokens]);
  return pick((a, b) => a + b, counts);
}

/** A run cost at least what its subagents did. */
function costOfParts(subagents: readonly RunSubagent[]): Cost | undefined {
  const usd = pick(
    (a, b) => a + b,
    subagents.map(({ cost_usd }) => cost_usd),
  );
  return usd === undefined ? undefined : { usd, estimated: true, partial: true };
}

async function costOf(recorded: number | undefined, usages: ModelUsage[], date: Date): Promise<Cost | undefined> {
  if (recorded !== undefined) return { usd: recorded, estimated: false, partial: false };
  if (!usages.some(([model, usage]) => model && usage)) return undefined;
  const { priceOf } = await import('./prices.ts');
  const prices = usages.map(([model, usage]) => (model && usage ? priceOf(model, usage, date) : undefined));
  const usd = pick((a, b) => a + b, prices);
  const isWhole = ([, usage]: ModelUsage) => usage?.input_tokens !== undefined && usage.output_tokens !== undefined;
  return usd === undefined
    ? undefined
    : { usd, estimated: true, partial: prices.includes(undefined) || !usages.every(isWhole) };
}
