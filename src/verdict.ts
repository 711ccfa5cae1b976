import type { Waiver } from './evidence.ts';
import type { GateId } from './gates/ids.ts';

export type Severity = 'block' | 'warn';
export type Status = 'pass' | 'warn' | 'fail' | 'not_evaluated';

/** Aegis observes a diff itself. A run is reported by whoever supplied it. */
export type Basis = 'observed' | 'reported' | 'both';

/** Published, so they hold counts and names, never the text of a run. */
export type Metrics = Record<string, number | string | boolean>;

/** The offending code or command. Shown in a terminal or a local page, and never put in an attestation. */
export interface Excerpt {
  before?: string;
  after?: string;
}

export interface Finding {
  id: string;
  rule: string;
  severity: Severity;
  message: string;
  path?: string;
  line?: number;
  step?: number;
  /** The run that `step` counts in, when several were judged together. */
  run?: string;
  waiver?: Omit<Waiver, 'finding'>;
}

export interface Verdict {
  gate_id: GateId;
  status: Status;
  passed: boolean | null;
  score: number | null;
  /** Null, like `passed` and `score`, for a gate that was not evaluated. */
  basis: Basis | null;
  /** Whether the policy is laxer for this gate than the default one. */
  relaxed: boolean;
  findings: Finding[];
  metrics: Metrics;
}

export interface Judgement {
  overall_passed: boolean;
  /** All seven, in order. */
  gate_verdicts: Verdict[];
  /** By finding id. */
  excerpts: Record<string, Excerpt>;
}

export const isBlocking = (finding: Finding): boolean => finding.severity === 'block' && !finding.waiver;
