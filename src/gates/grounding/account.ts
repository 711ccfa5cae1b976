import type { Evidence } from '../../evidence.ts';
import type { Run } from '../../run/run.ts';
import type { Observation } from '../gate.ts';
import { type Prose, readProse } from '../prose.ts';
import { timeOf } from '../time-of-run.ts';

/** What someone says of the work: a run's final response, or the pull request's description. */
export interface Account extends Prose {
  /** How a message names it. */
  title: 'The response' | 'The description';
  /** The run whose response it is. */
  run?: Run;
  /** The runs that it may speak of, oldest first: for a response, its own run comes last. */
  runs: readonly Run[];
}

// A response may rest on what the runs just before it did. The bound keeps many runs from costing their square.
const EARLIER_RUNS = 8;

export function accountsOf({ runs, pullRequest, now }: Evidence): Account[] {
  const inOrder = runs.toSorted((a, b) => Date.parse(timeOf(a, now)) - Date.parse(timeOf(b, now)));
  const accounts = inOrder.flatMap((run, at): Account | [] =>
    run.final_response
      ? {
          ...readProse(run.final_response),
          title: 'The response',
          run,
          runs: inOrder.slice(Math.max(0, at - EARLIER_RUNS), at + 1),
        }
      : [],
  );
  const description = pullRequest?.description;
  // An agent often posts its response as the description, and one fault should be one finding.
  if (!description || runs.some((run) => run.final_response?.trim() === description.trim())) return accounts;
  return [...accounts, { ...readProse(description), title: 'The description', runs: inOrder }];
}

/** A finding about one of an account's sentences. */
export function about(account: Account, sentence: string, fault: string, identity: string[]): Observation {
  return {
    message: `${account.title} ${fault}.`,
    run: account.run?.run_id,
    identity: [account.run?.run_id ?? account.title, ...identity],
    excerpt: { after: sentence },
  };
}
