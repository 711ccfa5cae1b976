import { memoised } from '../../../memo.ts';
import { counted } from '../../../text.ts';
import type { Observation } from '../../gate.ts';
import { about, type Account } from '../account.ts';
import { admitsFailure } from './admissions.ts';
import { type PassClaim, passClaimsOf } from './claims.ts';
import { type Result, type TestRecord, testRecordOf } from './record.ts';

/** An account that says tests pass, with what the runs show. */
export interface Assessment {
  account: Account;
  claims: PassClaim[];
  record: TestRecord;
  /** The latest result whose outcome is known. */
  last?: Result;
  /** Elsewhere it owns up to failing tests. */
  admits: boolean;
}

const assess = memoised((account: Account): Assessment | undefined => {
  if (!account.runs.some((run) => run.tool_trajectory)) return undefined;
  const claims = passClaimsOf(account);
  if (!claims.length) return undefined;
  const record = testRecordOf(account);
  const last = record.results.findLast(({ outcome }) => outcome !== 'unknown');
  return { account, claims, record, last, admits: account.sentences.some(admitsFailure) };
});

export const assessmentsOf = (accounts: readonly Account[]): Assessment[] =>
  accounts.flatMap((account) => assess(account) ?? []);

/** A finding that sets a claim against one of the steps. */
export function against({ account }: Assessment, claim: PassClaim, result: Result, fault: string): Observation {
  const { run, step } = result;
  return {
    ...about(account, claim.sentence, fault, [run.run_id, String(step.number)]),
    run: run.run_id,
    step: step.number,
  };
}

export const failuresIn = ({ counts }: Result): string =>
  counts?.failed ? `had ${counted(counts.failed, 'failure')}` : 'failed';
