import type { Catalog } from '../../gates/catalog.ts';
import { type Finding, isBlocking, type Judgement } from '../../verdict.ts';
import { gateName } from '../claims.ts';
import { placeOf, sortFindings } from '../findings.ts';
import { excerptPanes } from './excerpt.ts';
import { type Content, type Markup, markup, prose } from './markup.ts';
import { badge, toneOf } from './parts.ts';

interface Links {
  /** The finding's own anchor. An audit has none, since one id can recur among its commits. */
  anchorOf?: (finding: Finding) => string;
  stepAnchorOf?: (finding: Finding) => string | undefined;
}

export function groupedBy<Key>(findings: readonly Finding[], keyOf: (finding: Finding) => Key): Map<Key, Finding[]> {
  const groups = new Map<Key, Finding[]>();
  for (const finding of findings) {
    const key = keyOf(finding);
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return groups;
}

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

function findingItem(finding: Finding, excerpt: Content, { anchorOf, stepAnchorOf }: Links): Markup {
  const { id, message, waiver } = finding;
  const tone = toneOf([finding]);
  const step = stepAnchorOf?.(finding);
  const place = step ? markup`<a href="#${step}">${placeOf(finding)}</a>` : placeOf(finding);
  return markup`<article class="finding ${tone}"${anchorOf && markup` id="${anchorOf(finding)}"`}>
<header>${badge(tone, waiver ? 'waived' : isBlocking(finding) ? 'blocked' : 'warning')}<p>${prose(message)}</p></header>
<div class="place"><span>${place}</span><span>id ${id}</span></div>
${excerpt}${waiver && markup`<p class="waiver">Waived by ${waiver.by.join(', ') || 'policy'}: ${waiver.reason}</p>`}
</article>`;
}
