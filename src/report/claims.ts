// What an authentic document proves, in the words that the CLI and the verifier page share.
import { GATE_TITLES, type GateId } from '../gates/ids.ts';
import type { Attestation } from '../generated/attestation.ts';
import type { GateSummary } from '../generated/proof.ts';
import type { Header } from '../proof/leaves.ts';
import type { Trust } from '../proof/trust.ts';
import type { Basis, Status, Verdict } from '../verdict.ts';
import { findingCounts } from './findings.ts';

export type Claim = [label: string, value: string];

const ORIGINS: Record<Attestation['origin'], string> = {
  action: 'the GitHub Action',
  cli: 'the command line',
  mcp: "the MCP server, at the agent's own request",
  library: 'the library',
};

const BASES: Record<Basis, string> = {
  observed: 'the diff, which Aegis observed',
  reported: 'the run, as its supplier reported it',
  both: 'the diff, which Aegis observed, and the run, as its supplier reported it',
};

export const gateName = (gate: GateId): string => `${gate.slice(0, 2)} ${GATE_TITLES[gate]}`;

/** Such as `['1 warning', 'relaxed by policy']`. */
export const gateDetails = ({ findings, relaxed }: Verdict): string[] => [
  ...findingCounts(findings),
  ...(relaxed ? ['relaxed by policy'] : []),
];

export const verdictClaims = (verdicts: readonly Verdict[]): Claim[] =>
  verdicts.map((verdict) => {
    const { gate_id, status, basis } = verdict;
    const evidence = basis ? ` (${basis === 'both' ? 'observed and reported' : basis})` : '';
    return [gateName(gate_id), `${[gateOutcome(status), ...gateDetails(verdict)].join(', ')}${evidence}`];
  });

const known = (claims: [string, string | null | false][]): Claim[] =>
  claims.filter((claim): claim is Claim => typeof claim[1] === 'string' && claim[1] !== '');

/** `trust` is what the document was verified against, if it was. */
export function contextClaims(header: Header, trust?: Trust): Claim[] {
  const fingerprint = header.envelope.signatures[0]?.keyid;
  const { repository, pull_request, head_commit, merge_base } = header;
  const standing = trust && (trust.publicKey ? ` (matches ${trust.keySource})` : ' (not checked against a known key)');
  return known([
    ['Signer', fingerprint ? `${fingerprint}${standing ?? ''}` : 'none: UNSIGNED'],
    ['Repository', repository],
    ['Pull request', pull_request !== null && `#${pull_request}`],
    ['Target branch', header.target_branch],
    ['Head commit', head_commit ?? 'none: it vouches for no commit'],
    ['Merge base', merge_base ?? 'none'],
    ['Run', header.run_id],
    ['Agent', header.agent_id],
    ['Judged', `${header.timestamp_utc} by Aegis ${header.aegis_version}, through ${ORIGINS[header.origin]}`],
    ['Certificate', header.certificate_id],
    ['Root', `${header.merkle_root}${trust?.root ? ' (trusted)' : ''}`],
  ]);
}

export function gateClaims({ basis, counts, waived, relaxed }: GateSummary, overallPassed: boolean): Claim[] {
  const findings = Object.entries(counts).map(([rule, count]) => `${count} ${rule}`);
  return known([
    ['Whole run', overallPassed ? 'PASSED' : 'BLOCKED'],
    ['Findings', basis && `${findings.join(', ') || 'none'}${waived ? ` (${waived} waived)` : ''}`],
    ['Evidence', basis && BASES[basis]],
    ['Policy', relaxed && 'laxer for this gate than the default'],
  ]);
}

const OUTCOMES: Record<Status, string> = {
  pass: 'passed',
  warn: 'passed',
  fail: 'FAILED',
  not_evaluated: 'not evaluated',
};

export const gateOutcome = (status: Status): string => OUTCOMES[status];
