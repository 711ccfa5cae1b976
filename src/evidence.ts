import type { Change } from './change/change.ts';
import type { Policy } from './policy/policy.ts';
import type { Fact, Run } from './run/run.ts';

/** Who let one finding through, and why. */
export interface Waiver {
  finding: string;
  /** Logins. Empty for one of the policy's standing exceptions. */
  by: string[];
  reason: string;
}

export interface PullRequest {
  description?: string;
  author?: string;
  /** The head branch. */
  branch?: string;
  /** Its own head commit, where the commit being judged is a merge queue's. */
  head?: string;
}

/** Everything that a verdict may depend on. */
export interface Evidence {
  runs: readonly Run[];
  change?: Change;
  pullRequest?: PullRequest;
  policy: Policy;
  /** The commit that the policy was read from, if it came from the repository. */
  policyCommit?: string;
  /** From the facts file that the policy names. */
  facts: readonly Fact[];
  waivers: readonly Waiver[];
  /** The attestation's timestamp: the time to judge against where a run records none. */
  now: string;
}
