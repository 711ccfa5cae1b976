import type { AuditedCommit } from '../audit/audit.ts';
import { findingsIn, tallyOf, totalsByRule, worstFirst } from '../audit/summary.ts';
import { clipped, counted } from '../text.ts';
import { isBlocking } from '../verdict.ts';
import { labelOf, placeOf } from './findings.ts';
import { inertLine } from './inert.ts';
import { LABEL_COLOURS, type Style } from './style.ts';

const COMMITS_SHOWN = 10;
const FINDINGS_SHOWN = 3;

/** The worst commits, those that could not be judged, totals by rule, then one tally. */
export function renderAuditTerminal(commits: readonly AuditedCommit[], style: Style): string {
  const sections = [
    worstCommits(commits, style),
    errors(commits, style),
    ruleTable(commits, style),
    [`${style('bold', counted(commits.length, 'commit'))}: ${tallyOf(commits)}.`],
  ];
  return sections.flatMap((lines) => (lines.length ? lines.join('\n') : [])).join('\n\n');
}

const titleOf = ({ commit, subject }: AuditedCommit) => `  ${commit.slice(0, 10)} ${inertLine(clipped(subject, 80))}`;

function worstCommits(commits: readonly AuditedCommit[], style: Style): string[] {
  const worst = worstFirst(commits);
  const lines = worst.slice(0, COMMITS_SHOWN).flatMap((audited) => {
    const findings = findingsIn(audited).sort((a, b) => Number(isBlocking(b)) - Number(isBlocking(a)));
    const shown = findings.slice(0, FINDINGS_SHOWN).map((finding) => {
      const label = labelOf(finding);
      const rule = style(LABEL_COLOURS[label], `${label}[${finding.rule}]`);
      return `      ${rule} ${inertLine(`${placeOf(finding)}: ${clipped(finding.message, 120)}`)}`;
    });
    const rest = findings.length - shown.length;
    return [titleOf(audited), ...shown, ...(rest ? [`      and ${counted(rest, 'more finding')}`] : [])];
  });
  const more =
    worst.length > COMMITS_SHOWN
      ? [`  and ${counted(worst.length - COMMITS_SHOWN, 'more commit')}: see --html or --ndjson`]
      : [];
  return worst.length ? [style('bold', 'Worst commits'), ...lines, ...more] : [];
}

function errors(commits: readonly AuditedCommit[], style: Style): string[] {
  const lines = commits.flatMap((audited) =>
    audited.error ? [titleOf(audited), `      ${inertLine(audited.error)}`] : [],
  );
  return lines.length ? [style('bold', 'Could not be judged'), ...lines] : [];
}

function ruleTable(commits: readonly AuditedCommit[], style: Style): string[] {
  const totals = totalsByRule(commits);
  const width = Math.max(...totals.map(({ rule }) => rule.length + 2), 'By rule'.length);
  const row = (name: string, ...cells: (string | number)[]) =>
    name.padEnd(width) + cells.map((cell) => String(cell).padStart(10)).join('');
  const rows = totals.map((total) => row(`  ${total.rule}`, total.commits, total.blocking, total.other));
  return rows.length ? [style('bold', row('By rule', 'commits', 'blocking', 'warnings')), ...rows] : [];
}
