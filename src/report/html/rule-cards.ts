import type { Catalog, CatalogRule } from '../../gates/catalog.ts';
import type { Judgement } from '../../verdict.ts';
import { gateName } from '../claims.ts';
import { excerptPanes } from './excerpt.ts';
import { findingItem, gravestFirst, type Links } from './finding.ts';
import { type Content, type Markup, markup, prose } from './markup.ts';

/** One card a rule, with its findings and what to do about them. */
export function ruleCards(judgement: Judgement, catalog: Catalog, links: Links): Content {
  return [...Map.groupBy(gravestFirst(judgement), ({ rule }) => rule)].map(([id, findings]) => {
    const rule = catalog.get(id);
    return markup`<section class="card rule">
<header>${ruleHeading(id, rule)}</header>
${findings.map((finding) => findingItem(finding, excerptPanes(finding, judgement.excerpts[finding.id]), links))}
${rule && markup`<footer>${advice(rule)}</footer>`}
</section>`;
  });
}

export const ruleHeading = (id: string, rule?: CatalogRule): Markup =>
  markup`<h3><code>${id}</code><span>${rule?.gate && gateName(rule.gate)}</span></h3>
<p class="muted">${rule && prose(rule.summary)}</p>`;

export const advice = ({ remedy, rationale }: CatalogRule): Markup =>
  markup`<div class="advice"><p><b>Fix.</b> ${prose(remedy)}</p><details><summary>Why it matters</summary><p>${prose(rationale)}</p></details></div>`;
