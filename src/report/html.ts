import type { Examination } from '../attest.ts';
import type { Evidence } from '../evidence.ts';
import { counted } from '../text.ts';
import { contextClaims } from './claims.ts';
import { allFindings, headline } from './findings.ts';
import { markup } from './html/markup.ts';
import { renderPage } from './html/page.ts';
import { banner, claimList, gateTiles, toneOfVerdict } from './html/parts.ts';
import { REPORT_STYLE } from './html/report-style.ts';
import { ruleCards } from './html/rule-cards.ts';
import { findingAnchor } from './html/step.ts';
import { citedStepAnchor, timelines } from './html/timeline.ts';
import { catalogFor } from './rules.ts';

/** One judgement as a page that needs nothing else. It holds code, commands and their output, with secrets masked. */
export async function renderHtml({ evidence, judgement: { excerpts }, attestation }: Examination): Promise<string> {
  const judgement = { ...attestation, excerpts };
  const findings = allFindings(judgement);
  const cards = ruleCards(judgement, await catalogFor(judgement), {
    anchorOf: findingAnchor,
    stepAnchorOf: (finding) => citedStepAnchor(evidence.runs, finding),
  });
  const body = markup`${banner(toneOfVerdict(judgement), headline(judgement), describeEvidence(evidence))}
${gateTiles(judgement.gate_verdicts)}
${findings.length > 0 && markup`<h2>Findings</h2>${cards}`}
${timelines(evidence.runs, findings)}
<h2>Certificate</h2>
${claimList(contextClaims(attestation))}
<p class="footnote">This page is a report and is not signed. It can hold code, commands and prompts, so share it with care.</p>`;
  return renderPage({ title: `Aegis: ${headline(judgement)}`, label: 'Report', style: REPORT_STYLE, body });
}

function describeEvidence({ change, runs }: Evidence): string {
  const parts = [
    change && counted(change.files.length, 'changed file'),
    runs.length && `${counted(runs.length, 'run')}, as reported by whoever supplied ${runs.length > 1 ? 'them' : 'it'}`,
  ];
  return `Aegis read ${parts.filter(Boolean).join(' and ') || 'nothing'}.`;
}
