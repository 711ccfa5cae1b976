import type { AgentRunBundle, Anchor, Subagent, Usage } from '../generated/bundle.ts';

/** `T` with its nulls dropped, at every depth. */
type Present<T> = T extends object ? { [Key in keyof T]: Present<Exclude<T[Key], null>> } : T;

export type RunUsage = Present<Usage>;
export type RunSubagent = Present<Subagent>;
export type StepStatus = 'ok' | 'error' | 'timeout' | 'denied' | 'unknown';

export interface Step {
  /** Its place in the trajectory, counted from 1. Findings cite it. */
  number: number;
  tool: string;
  args: Record<string, unknown>;
  status: StepStatus;
  output?: string;
  exit_code?: number;
  at?: string;
  /** The folder that the call started in, where it is not the run's. */
  cwd?: string;
  agent?: string;
  turn?: number;
  response?: number;
  /** What is wrong with the entry, if it is not a well-formed call. */
  malformed?: string;
}

export interface ContextDocument {
  id: string;
  text: string;
}

export interface Lease {
  owner_agent_id?: string;
  glob_pattern: string;
  mode: 'exclusive_write' | 'shared_read';
  active: boolean;
  acquired_at?: string;
  expires_at?: string;
}

export interface Fact {
  fact_id: string;
  subject?: string;
  predicate?: string;
  value?: string;
  valid_from?: string;
  valid_until?: string;
  superseded_by?: string;
  used_by_agent?: boolean;
  derived_from: string[];
  confidence?: number;
  anchor?: Present<Anchor>;
}

type Respelled = 'retrieved_context' | 'tool_trajectory' | 'active_peer_leases' | 'temporal_facts';

/** A checked bundle: one spelling for each field, no nulls, and every time in a form that `Date.parse` reads as meant. */
export interface Run extends Present<Omit<AgentRunBundle, Respelled>> {
  retrieved_context?: ContextDocument[];
  tool_trajectory?: Step[];
  active_peer_leases?: Lease[];
  temporal_facts?: Fact[];
}
