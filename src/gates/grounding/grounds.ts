import type { Change } from '../../change/change.ts';
import type { Run } from '../../run/run.ts';
import type { Account } from './account.ts';

/** What G6's rules share: what was said, and what it can be held against. */
export interface Grounds {
  accounts: readonly Account[];
  runs: readonly Run[];
  change?: Change;
}

/** The change, if it comes with the whole repository. */
export const repositoryOf = ({ change }: Pick<Grounds, 'change'>): Change | undefined =>
  change?.origin === 'git' ? change : undefined;

export const recordsWrites = (run: Run): boolean => run.tool_trajectory !== undefined || run.file_writes !== undefined;
