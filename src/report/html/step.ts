import { stripVTControlCharacters } from 'node:util';
import type { Step } from '../../run/run.ts';
import { redactSecrets } from '../../secrets/redact.ts';
import { clipped, counted } from '../../text.ts';
import type { Finding } from '../../verdict.ts';
import { type Content, type Markup, markup, prose } from './markup.ts';
import { badge, toneOf } from './parts.ts';

const LINE_LENGTH = 200;
const BLOCK_LENGTH = 3_000;

/** The arguments that say most about a call, best first. */
const TELLING_ARGUMENTS = ['command', 'cmd', 'pattern', 'query', 'file_path', 'path', 'url', 'description'];

export const findingAnchor = ({ id }: Finding): string => `finding-${id}`;

/** Masking comes before cutting, which could leave part of a secret that no longer looks like one. */
const masked = (text: string): string => redactSecrets(stripVTControlCharacters(text));

export const shownLine = (text: string): string => clipped(masked(text).trim(), LINE_LENGTH).replace(/\s+/g, ' ');

/** A long text keeps both its ends: a test runner sums up last. */
export function shownBlock(text: string): string {
  const whole = masked(text).trimEnd();
  if (whole.length <= BLOCK_LENGTH) return whole;
  const gap = `[${counted(whole.length - BLOCK_LENGTH, 'character')} left out]`;
  return [whole.slice(0, BLOCK_LENGTH / 2), gap, whole.slice(-BLOCK_LENGTH / 2)].join('\n\n').toWellFormed();
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** One row of the timeline. It opens to show the call, and is open already if a finding cites it. */
export function stepRow(step: Step, anchor: string, findings: readonly Finding[] = []): Markup {
  const { number, tool, args, status, output, agent, at } = step;
  // A secret is often known only by the name that it is given, so names and values are masked together.
  const call = Object.entries(args)
    .map(([name, value]) => `${name}: ${asText(value)}`)
    .join('\n');
  const telling = TELLING_ARGUMENTS.find((name) => args[name] !== undefined);
  const flagged = findings.length > 0;
  return markup`<li class="step${flagged && ` flagged ${toneOf(findings)}`}" id="${anchor}">
<details${flagged && ' open'}><summary>
<span class="number">${number}</span><b class="tool">${shownLine(tool) || 'no tool'}</b>
<code>${shownLine(telling ? asText(args[telling]) : call)}</code>
${agent && badge('note', clipped(shownLine(agent), 24))}${status !== 'ok' && status !== 'unknown' && badge('idle', status)}
${at && markup`<time class="muted" title="${at}">${at.slice(11, 19)}</time>`}
</summary><div class="call">${block('Call', call)}${block('Output', output)}</div></details>
${findings.map((finding) => markup`<p><a href="#${findingAnchor(finding)}">${finding.rule}</a> ${prose(finding.message)}</p>`)}
</li>`;
}

const block = (caption: string, text?: string): Content =>
  text && markup`<div class="caption">${caption}</div><pre>${shownBlock(text)}</pre>`;
