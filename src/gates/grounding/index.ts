import { defineGate } from '../gate.ts';
import { type Account, accountsOf } from './account.ts';
import { falseSuccess } from './false-success.ts';
import { type Grounds, recordsWrites, repositoryOf } from './grounds.ts';
import { inflatedTestCount } from './inflated-test-count.ts';
import { referencesOf } from './names/references.ts';
import { numericDrift } from './numeric-drift.ts';
import { phantomCitation } from './phantom-citation.ts';
import { phantomFile } from './phantom-file.ts';
import { phantomSymbol } from './phantom-symbol.ts';
import { polarityFlip } from './polarity-flip.ts';
import { citedClaimsOf } from './sources/citations.ts';
import { passClaimsOf } from './tests/claims.ts';
import { unaccountedFiles } from './unaccounted-files.ts';
import { unverifiedSuccess } from './unverified-success.ts';

export const gate = defineGate<Grounds>({
  prepare(evidence) {
    const { runs, change } = evidence;
    const hasRepository = repositoryOf(evidence) !== undefined;
    const accounts = accountsOf(evidence).filter((account) => isCheckable(account, hasRepository));
    return accounts.length || (hasRepository && runs.some(recordsWrites)) ? { accounts, runs, change } : undefined;
  },
  rules: [
    falseSuccess,
    inflatedTestCount,
    phantomCitation,
    polarityFlip,
    numericDrift,
    phantomSymbol,
    phantomFile,
    unverifiedSuccess,
    unaccountedFiles,
  ],
  basis: (grounds) => (!grounds.runs.length ? 'observed' : repositoryOf(grounds) ? 'both' : 'reported'),
  metrics: ({ accounts }) => ({
    citations: accounts.flatMap(citedClaimsOf).length,
    test_claims: accounts.flatMap(passClaimsOf).length,
  }),
});

/** Whether there is anything to hold an account against. */
function isCheckable(account: Account, hasRepository: boolean): boolean {
  const { runs } = account;
  if (runs.some((run) => run.tool_trajectory ?? run.retrieved_context ?? run.workspace_symbols)) return true;
  if (runs.length && citedClaimsOf(account).length) return true;
  return hasRepository && referencesOf(account).some(({ kind }) => kind !== 'name');
}
