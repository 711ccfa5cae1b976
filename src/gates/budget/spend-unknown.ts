import type { Rule } from '../gate.ts';
import { dollars, isOverCap } from './cost-over-cap.ts';
import { type Spend, spender, spendIdentity } from './spend.ts';

export const spendUnknown: Rule<readonly Spend[]> = {
  id: 'spend-unknown',
  severity: 'warn',
  summary: 'A cap was set, and the run does not record enough to check it.',
  rationale:
    'A cost that is not recorded is unknown, not zero. It cannot be estimated without token usage, or for a model that the price table lacks. The same holds for the tokens of a subagent under `limits.subagent_tokens`.',
  remedy: 'Record `cost_usd` in the bundle, or `usage` with a `model_id` as its provider spells it.',
  *check(spends) {
    for (const spend of spends) {
      const unchecked = uncheckedLimit(spend);
      if (!unchecked) continue;
      yield {
        message: `${spender(spend)} does not record enough to be checked against ${unchecked}.`,
        run: spend.run.run_id,
        identity: spendIdentity(spend),
      };
    }
  },
};

function uncheckedLimit(spend: Spend): string | undefined {
  const { subagent, tokens, tokenLimit, cost, cap } = spend;
  if (cap !== undefined && (!cost || cost.partial) && !isOverCap(spend)) return `its cap of ${dollars(cap)}`;
  return subagent !== undefined && tokenLimit !== undefined && tokens === undefined ? 'its token limit' : undefined;
}
