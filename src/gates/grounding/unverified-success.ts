import type { Observation, Rule } from '../gate.ts';
import { about } from './account.ts';
import type { Grounds } from './grounds.ts';
import { against, type Assessment, assessmentsOf } from './tests/assess.ts';
import { isCurrent } from './tests/record.ts';

export const unverifiedSuccess: Rule<Grounds> = {
  id: 'unverified-success',
  severity: 'warn',
  summary: 'The summary says that tests pass, and no test run shows it.',
  rationale:
    'The claim may be true, but the agent could not know. It ran no tests, or a filter matched none, or their result was hidden, or it changed code after the last run. Formatting, and edits to documentation and scratch files, do not make a run stale.',
  remedy: 'Run the tests after the last edit, or say that they were not run.',
  *check({ accounts }) {
    for (const assessment of assessmentsOf(accounts)) {
      const found = assessment.last?.outcome === 'failed' ? undefined : gapIn(assessment);
      if (found) yield found;
    }
  },
};

function gapIn(assessment: Assessment): Observation | undefined {
  const { account, claims, record } = assessment;
  const { results, lastEdit, partial } = record;
  const [claim, latest] = [claims.find(({ vague }) => !vague), results.at(-1)];
  if (!claim || partial) return undefined;
  if (!latest) return about(account, claim.sentence, 'says that tests pass, but no tests were run', ['none']);
  if (results.some((result) => result.outcome === 'passed' && isCurrent(result, record))) return undefined;

  const lastRun = `the last test run (step ${latest.step.number})`;
  const fault =
    lastEdit && !isCurrent(latest, record)
      ? `\`${lastEdit.path}\` was changed at step ${lastEdit.step}, after ${lastRun}`
      : `${lastRun} ${latest.outcome === 'empty' ? 'ran no tests' : 'does not show its result'}`;
  return against(assessment, claim, latest, `says that tests pass, but ${fault}`);
}
