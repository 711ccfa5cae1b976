import type { AuditedCommit } from '../audit/audit.ts';
import { findingsIn, type Outcome, outcomeOf, tallyOf, totalsByRule, worstFirst } from '../audit/summary.ts';
import { type Catalog, loadCatalog } from '../gates/catalog.ts';
import { counted, grouped } from '../text.ts';
import { findingCounts } from './findings.ts';
import { findingCards } from './html/findings.ts';
import { type Content, type Markup, markup, prose } from './html/markup.ts';
import { renderPage } from './html/page.ts';
import { badge, banner, type Tone } from './html/parts.ts';
import { REPORT_STYLE } from './html/report-style.ts';

const COMMITS_OPEN = 3;
const TONES: Record<Outcome, Tone> = { blocked: 'fail', error: 'idle', warned: 'warn', passed: 'pass' };

/** An audit as a page that needs nothing else: its history at a glance, totals by rule, then the worst commits. */
export async function renderAuditHtml(commits: readonly AuditedCommit[], range: string): Promise<string> {
  const catalog = await loadCatalog();
  const outcomes = new Set(commits.map(outcomeOf));
  const gravest = (Object.keys(TONES) as Outcome[]).find((outcome) => outcomes.has(outcome)) ?? 'error';
  const worst = worstFirst(commits).map((audited, rank) => commitCard(audited, catalog, rank < COMMITS_OPEN));
  const unjudged = commits.filter(({ error }) => error).map((audited) => commitCard(audited, catalog, true));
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
    const summary = prose(catalog.get(total.rule)?.summary ?? '');
    return markup`<tr><td><code><b>${total.rule}</b></code><p class="muted">${summary}</p></td>${counts}</tr>`;
  });
  const heads = ['Rule', 'Commits', 'Blocking', 'Warnings'].map((head) => markup`<th class="caption">${head}</th>`);
  return markup`<div class="card"><table><tr>${heads}</tr>${rows}</table></div>`;
}

function commitCard(audited: AuditedCommit, catalog: Catalog, isOpen: boolean): Content {
  const { commit, subject, judgement, error } = audited;
  const label = judgement ? findingCounts(findingsIn(audited)).join(', ') : 'not judged';
  // The anchor is inside, since a browser opens a closed <details> to reach one.
  return markup`<details class="card commit"${isOpen && ' open'}>
<summary><code class="muted" title="${commit}">${commit.slice(0, 10)}</code><b>${subject}</b>${badge(TONES[outcomeOf(audited)], label)}</summary>
<div id="commit-${commit}">${judgement ? findingCards(judgement, catalog) : markup`<p>${error}</p>`}</div>
</details>`;
}
