import type { Rule } from '../gate.ts';
import { type Spend, spender, spendIdentity } from './spend.ts';

/** To the cent, or finer for an amount that has more digits. */
export function dollars(usd: number): string {
  return `$${usd.toFixed(6).replace(/0{1,4}$/, '')}`;
}

// Adding up prices in floating point must not tip a cost that equals its cap over it.
const ROUNDING = 1e-9;

export const isOverCap = ({ cost, cap }: Spend): boolean =>
  cost !== undefined && cap !== undefined && cost.usd > cap + ROUNDING;

export const costOverCap: Rule<readonly Spend[]> = {
  id: 'cost-over-cap',
  severity: 'block',
  summary: 'A run or a subagent cost more than its cap.',
  rationale:
    "Someone set the cap as the most that this work was worth. It is the lower of the policy's `limits.cost_usd` and the bundle's `budget_cap_usd`; a subagent's is `limits.subagent_cost_usd`. A cost equal to the cap is within it. Where the run records no cost, it is estimated from token usage at the list prices of the run's date, and the finding says so.",
  remedy: 'Split the task or use a cheaper model. If the work was worth it, raise the cap or waive the finding.',
  *check(spends) {
    for (const spend of spends.filter(isOverCap)) {
      const { run, cost, cap = 0 } = spend;
      const amount = cost?.estimated ? `an estimated ${dollars(Number(cost.usd.toFixed(4)))}` : dollars(cost?.usd ?? 0);
      yield {
        message: `${spender(spend)} cost ${amount}, over its cap of ${dollars(cap)}.`,
        run: run.run_id,
        identity: [...spendIdentity(spend), amount],
      };
    }
  },
};
