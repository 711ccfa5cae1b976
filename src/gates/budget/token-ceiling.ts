import { grouped } from '../../text.ts';
import type { Rule } from '../gate.ts';
import { type Spend, spender, spendIdentity } from './spend.ts';

export const tokenCeiling: Rule<readonly Spend[]> = {
  id: 'token-ceiling',
  severity: 'block',
  summary: 'A run or a subagent used more tokens than policy allows.',
  rationale:
    'A run that far outgrows its task has usually lost its way. Input, output and cache writes count. Cache reads do not, since a long session reads its own history again on every turn.',
  remedy: 'Split the task, or raise `limits.tokens` (for subagents, `limits.subagent_tokens`) in the policy.',
  *check(spends) {
    for (const spend of spends) {
      const { run, tokens = 0, tokenLimit = Infinity } = spend;
      if (tokens <= tokenLimit) continue;
      yield {
        message: `${spender(spend)} used ${grouped(tokens)} tokens, over its limit of ${grouped(tokenLimit)}.`,
        run: run.run_id,
        identity: [...spendIdentity(spend), String(tokens)],
      };
    }
  },
};
