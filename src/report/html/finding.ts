import { type Finding, isBlocking } from '../../verdict.ts';
import { placeOf, sortFindings, type Verdicts } from '../findings.ts';
import { type Content, type Markup, markup, prose } from './markup.ts';
import { badge, toneOf } from './parts.ts';

export interface Links {
  /** The finding's own anchor. An audit has none, since one id can recur among its commits. */
  anchorOf?: (finding: Finding) => string;
  stepAnchorOf?: (finding: Finding) => string | undefined;
}

export function gravestFirst(verdicts: Verdicts): Finding[] {
  const { blocking, warnings, waived } = sortFindings(verdicts);
  return [...blocking, ...warnings, ...waived];
}

export function findingItem(finding: Finding, excerpt?: Content, { anchorOf, stepAnchorOf }: Links = {}): Markup {
  const { id, rule, message, waiver } = finding;
  const tone = toneOf([finding]);
  const step = stepAnchorOf?.(finding);
  const place = step ? markup`<a href="#${step}">${placeOf(finding)}</a>` : placeOf(finding);
  return markup`<article class="finding ${tone}"${anchorOf && markup` id="${anchorOf(finding)}"`}>
<header>${badge(tone, waiver ? 'waived' : isBlocking(finding) ? 'blocked' : 'warning')}<p>${prose(message)}</p></header>
<div class="place"><span>${place}</span><span>${rule} · id ${id}</span></div>
${excerpt}${waiver && markup`<p class="waiver">Waived by ${waiver.by.join(', ') || 'policy'}: ${waiver.reason}</p>`}
</article>`;
}
