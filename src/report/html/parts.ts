// Pieces that the reports and the verifier page share.
import { type Finding, isBlocking, type Status, type Verdict } from '../../verdict.ts';
import { type Claim, gateDetails, gateName } from '../claims.ts';
import { gatesRun, type Verdicts } from '../findings.ts';
import { type Content, type Markup, markup } from './markup.ts';

export type Tone = 'pass' | 'warn' | 'fail' | 'note' | 'idle';

const SIGNS: Record<Tone, string> = {
  pass: 'm7 12.5 3.4 3.4L17 8.8',
  warn: 'M12 7v6m0 4v.1',
  fail: 'm8 8 8 8m0-8-8 8',
  note: 'M12 11v6m0-10v.1',
  idle: 'M7.5 12h9',
};

const STATUS_NAMES: Record<Status, string> = {
  pass: 'Pass',
  warn: 'Warn',
  fail: 'Fail',
  not_evaluated: 'Not evaluated',
};

export const toneOfStatus = (status: Status): Tone => (status === 'not_evaluated' ? 'idle' : status);

/** The tone of the gravest of some findings. */
export const toneOf = (findings: readonly Finding[]): Tone =>
  findings.some(isBlocking) ? 'fail' : findings.some(({ waiver }) => !waiver) ? 'warn' : 'note';

export const badge = (tone: Tone, text: string): Markup => markup`<span class="badge ${tone}">${text}</span>`;

export const banner = (tone: Tone, title: string, detail: Content): Markup =>
  markup`<section class="banner ${tone}">
<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${SIGNS[tone]}"/></svg>
<div><h1>${title}</h1><p>${detail}</p></div>
</section>`;

export const toneOfVerdict = (verdicts: Verdicts): Tone =>
  !verdicts.overall_passed ? 'fail' : gatesRun(verdicts) ? 'pass' : 'idle';

export const gateTiles = (verdicts: readonly Verdict[]): Markup =>
  markup`<ol class="gates">${verdicts.map(gateTile)}</ol>`;

function gateTile(verdict: Verdict): Markup {
  const { gate_id, status } = verdict;
  return markup`<li class="card ${toneOfStatus(status)}">
<b>${STATUS_NAMES[status]}</b><span>${gateName(gate_id)}</span>
${gateDetails(verdict).map((detail) => markup`<span class="muted">${detail}</span>`)}
</li>`;
}

export const claimList = (claims: readonly Claim[]): Markup =>
  markup`<dl class="card claims">${claims.map(([label, value]) => markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
