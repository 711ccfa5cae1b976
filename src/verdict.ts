import type { Finding, Verdict } from './generated/attestation.ts';

export type { Finding, Metrics, Severity, Status, Verdict } from './generated/attestation.ts';

/** Aegis observes a diff itself. A run is reported by whoever supplied it. */
export type Basis = NonNullable<Verdict['basis']>;

/** The offending code or command. Shown in a terminal or a local page, and never put in an attestation. */
export interface Excerpt {
  before?: string;
  after?: string;
}

export interface Judgement {
  overall_passed: boolean;
  /** All seven, in order. */
  gate_verdicts: Verdict[];
  /** By finding id. */
  excerpts: Record<string, Excerpt>;
}

export const isBlocking = (finding: Finding): boolean => finding.severity === 'block' && !finding.waiver;
