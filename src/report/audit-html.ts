import type { AuditedCommit } from '../audit/audit.ts';
import { findingsIn, type Outcome, outcomeOf, tallyOf, totalsByRule, worstFirst } from '../audit/summary.ts';
import { type Catalog, loadCatalog } from '../gates/catalog.ts';
import { counted, grouped } from '../text.ts';
import { findingCounts } from './findings.ts';
import { excerptPanes } from './html/excerpt.ts';
import { findingItem, gravestFirst } from './html/finding.ts';
import { type Content, type Markup, markup } from './html/markup.ts';
import { renderPage } from './html/page.ts';
import { badge, banner, type Tone } from './html/parts.ts';
import { REPORT_STYLE } from './html/report-style.ts';
import { advice, ruleHeading } from './html/rule-cards.ts';

const COMMITS_OPEN = 5;
const TONES: Record<Outcome, Tone> = { blocked: 'fail', error: 'idle', warned: 'warn', passed: 'pass' };

/** An audit as a page that needs nothing else: its history at a glance, totals by rule, then the worst commits. */
export async function renderAuditHtml(commits: readonly AuditedCommit[], range: string): Promise<string> {
  const catalog = await loadCatalog();
  const outcomes = new Set(commits.map(outcomeOf));
  const gravest = (Object.keys(TONES) as Outcome[]).find((outcome) => outcomes.has(outcome)) ?? 'error';
  const worst = worstFirst(commits).map((audited, rank) => commitCard(audited, rank < COMMITS_OPEN));
  const unjudged = commits.filter(({ error }) => error).map((audited) => commitCard(audited, true));
  const body = markup`${banner(TONES[gravest], `${counted(commits.length, 'commit')} in ${range}`, `${tallyOf(commits)}.`)}
<nav class="card history" aria-label="Commits, newest first">${commits.map(historyCell)}</nav>
<p class="footnote">One square a commit, newest first. Each was judged on its diff alone, against its first parent.</p>
${worst.length > 0 && markup`<h2>By rule</h2>${ruleTable(commits, catalog)}<h2>Commits with findings, worst first</h2>${worst}`}
${unjudged.length > 0 && markup`<h2>Could not be judged</h2>${unjudged}`}`;
  return renderPage({ title: `Aegis: audit of ${range}`, label: 'Audit', style: REPORT_STYLE, body });
}

function historyCell(audited: AuditedCommit): Markup {
  const outcome = outcomeOf(audited);
  const title = `${audited.commit.slice(0, 10)} ${outcome}: ${audited.subject}`;
  return outcome === 'passed'
    ? markup`<i class="pass" title="${title}"></i>`
    : markup`<a class="${TONES[outcome]}" title="${title}" href="#commit-${audited.commit}"></a>`;
}

function ruleTable(commits: readonly AuditedCommit[], catalog: Catalog): Markup {
  const rows = totalsByRule(commits).map((total) => {
    const counts = [total.commits, total.blocking, total.other].map((count) => markup`<td>${grouped(count)}</td>`);
    const rule = catalog.get(total.rule);
    return markup`<tr><td>${ruleHeading(total.rule, rule)}${rule && advice(rule)}</td>${counts}</tr>`;
  });
  const heads = ['Rule', 'Commits', 'Blocking', 'Other'].map((head) => markup`<th class="caption">${head}</th>`);
  return markup`<div class="card"><table><tr>${heads}</tr>${rows}</table></div>`;
}

function commitCard(audited: AuditedCommit, isOpen: boolean): Content {
  const { commit, subject, judgement, error } = audited;
  const label = judgement ? findingCounts(findingsIn(audited)).join(', ') : 'not judged';
  const findings =
    judgement &&
    gravestFirst(judgement).map((finding) =>
      findingItem(finding, excerptPanes(finding, judgement.excerpts[finding.id])),
    );
  // The anchor is inside, since a browser opens a closed <details> to reach one.
  return markup`<details class="card commit"${isOpen && ' open'}>
<summary><code class="muted" title="${commit}">${commit.slice(0, 10)}</code><b>${subject}</b>${badge(TONES[outcomeOf(audited)], label)}</summary>
<div id="commit-${commit}">${findings ?? markup`<p>${error}</p>`}</div>
</details>`;
}
