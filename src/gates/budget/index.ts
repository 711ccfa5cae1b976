import type { Metrics } from '../../verdict.ts';
import { defineGate } from '../gate.ts';
import { costOverCap } from './cost-over-cap.ts';
import { frontierOnTrivialTask } from './frontier-on-trivial-task.ts';
import { type Spend, spendsOf } from './spend.ts';
import { spendUnknown } from './spend-unknown.ts';
import { tokenCeiling } from './token-ceiling.ts';

export const gate = defineGate<readonly Spend[]>({
  async prepare(evidence) {
    const spends = (await Promise.all(evidence.runs.map((run) => spendsOf(run, evidence)))).flat();
    return spends.some(isCheckable) ? spends : undefined;
  },
  rules: [costOverCap, tokenCeiling, spendUnknown, frontierOnTrivialTask],
  basis: () => 'reported',
  metrics,
});

const isCheckable = ({ run, tokens, cost }: Spend): boolean =>
  tokens !== undefined || cost !== undefined || Boolean(run.model_id && run.task_prompt);

/** Totals over the runs. A total that lacks one run's figure is left out. */
function metrics(spends: readonly Spend[]): Metrics {
  const runs = spends.filter(({ subagent }) => subagent === undefined);
  const totals: Metrics = {};
  if (runs.every(({ tokens }) => tokens !== undefined)) {
    totals.tokens = runs.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
  }
  if (runs.every(({ cost }) => cost && !cost.partial)) {
    totals.cost_usd = Number(runs.reduce((sum, { cost }) => sum + (cost?.usd ?? 0), 0).toFixed(4));
    totals.cost_estimated = runs.some(({ cost }) => cost?.estimated);
  }
  return totals;
}
