import { allFindings } from '../report/findings.ts';
import { type Finding, isBlocking } from '../verdict.ts';
import type { AuditedCommit } from './audit.ts';

export type Outcome = 'blocked' | 'warned' | 'passed' | 'error';

export interface RuleTotal {
  rule: string;
  commits: number;
  blocking: number;
  other: number;
}

export const findingsIn = ({ judgement }: AuditedCommit): Finding[] => (judgement ? allFindings(judgement) : []);

export function outcomeOf(audited: AuditedCommit): Outcome {
  if (!audited.judgement) return 'error';
  if (!audited.judgement.overall_passed) return 'blocked';
  return findingsIn(audited).length ? 'warned' : 'passed';
}

/** Such as "1 blocked, 2 with warnings, 40 clean". */
export function tallyOf(commits: readonly AuditedCommit[]): string {
  const count = (outcome: Outcome) => commits.filter((audited) => outcomeOf(audited) === outcome).length;
  const unjudged = count('error') ? `, ${count('error')} could not be judged` : '';
  return `${count('blocked')} blocked, ${count('warned')} with warnings, ${count('passed')} clean${unjudged}`;
}

/** The commits with findings: most blocking findings first, then most findings. */
export function worstFirst(commits: readonly AuditedCommit[]): AuditedCommit[] {
  return commits
    .map((audited) => ({
      audited,
      all: findingsIn(audited).length,
      blocking: findingsIn(audited).filter(isBlocking).length,
    }))
    .filter(({ all }) => all)
    .sort((a, b) => b.blocking - a.blocking || b.all - a.all)
    .map(({ audited }) => audited);
}

export function totalsByRule(commits: readonly AuditedCommit[]): RuleTotal[] {
  const totals = new Map<string, RuleTotal>();
  for (const audited of commits) {
    const seen = new Set<string>();
    for (const finding of findingsIn(audited)) {
      const total = totals.get(finding.rule) ?? { rule: finding.rule, commits: 0, blocking: 0, other: 0 };
      totals.set(finding.rule, total);
      total[isBlocking(finding) ? 'blocking' : 'other']++;
      if (!seen.has(finding.rule)) total.commits++;
      seen.add(finding.rule);
    }
  }
  return [...totals.values()].sort((a, b) => b.blocking - a.blocking || b.other - a.other);
}

/** One line of `audit --ndjson`. It holds no code, so it can go to a shared log. */
export function toRecord(audited: AuditedCommit): object {
  const { commit, subject, judgement, error } = audited;
  const { overall_passed = null, gate_verdicts = [] } = judgement ?? {};
  return { commit, subject, outcome: outcomeOf(audited), overall_passed, gate_verdicts, error };
}
