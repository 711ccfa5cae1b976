import type { Catalog } from '../../gates/catalog.ts';
import { groupedBy } from '../../group.ts';
import type { Judgement } from '../../verdict.ts';
import { gateName } from '../claims.ts';
import { sortFindings } from '../findings.ts';
import { excerptPanes } from './excerpt.ts';
import { findingItem, type Links } from './finding.ts';
import { type Content, markup, prose } from './markup.ts';

/** One card a rule, those that block first. */
export function findingCards(judgement: Judgement, catalog: Catalog, links: Links = {}): Content {
  const { blocking, warnings, waived } = sortFindings(judgement);
  const findings = [...blocking, ...warnings, ...waived];
  return [...groupedBy(findings, ({ rule }) => rule)].map(([id, ofRule]) => {
    const rule = catalog.get(id);
    const advice =
      rule &&
      markup`<footer><p><b>Fix.</b> ${prose(rule.remedy)}</p><details><summary>Why it matters</summary><p>${prose(rule.rationale)}</p></details></footer>`;
    return markup`<section class="card rule">
<header><h3><code>${id}</code><span>${rule?.gate && gateName(rule.gate)}</span></h3><p class="muted">${rule && prose(rule.summary)}</p></header>
${ofRule.map((finding) => findingItem(finding, excerptPanes(judgement.excerpts[finding.id]), links))}${advice}
</section>`;
  });
}
