import { stripVTControlCharacters } from 'node:util';
import { credentialFile } from '../../gates/security/credentials/files.ts';
import { isRecord } from '../../json.ts';
import type { Activity } from '../../run/activity.ts';
import { redactSecrets } from '../../secrets/redact.ts';
import { clipped, counted } from '../../text.ts';
import type { Finding } from '../../verdict.ts';
import { type Markup, markup, prose } from './markup.ts';
import { badge, toneOf } from './parts.ts';

const LINE_LENGTH = 200;
const BLOCK_LENGTH = 3_000;
const CITED_BLOCK_LENGTH = 30_000;

/** The arguments that say most about a call, best first. */
const TELLING_ARGUMENTS = ['command', 'cmd', 'pattern', 'query', 'file_path', 'path', 'url', 'description'];

export const findingAnchor = ({ id }: Finding): string => `finding-${id}`;

/** Masking comes before cutting, which could leave part of a secret that no longer looks like one. */
const masked = (text: string): string => redactSecrets(stripVTControlCharacters(text));

export const shownLine = (text: string): string => clipped(masked(text).trim(), LINE_LENGTH).replace(/\s+/g, ' ');

/** A long text keeps both its ends: a test runner sums up last. */
export function shownBlock(text: string, length = BLOCK_LENGTH): string {
  const whole = masked(text).trimEnd();
  if (whole.length <= length) return whole;
  const gap = `[${counted(whole.length - length, 'character')} left out]`;
  return [whole.slice(0, length / 2), gap, whole.slice(-length / 2)].join('\n\n').toWellFormed();
}

/** Not JSON, whose escapes would hide a secret from masking. Names stay with their values, which they can give away. */
function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join(value.some(isRecord) ? '\n' : ' ');
  if (!isRecord(value)) return String(value);
  return Object.entries(value)
    .map(([name, member]) => `${name}: ${asText(member)}`)
    .join('\n');
}

/** Masking knows a secret by its look, and a password need not have one. So what may list credentials is not shown. */
function textsOf({ step: { args, output }, reads, writes, commands }: Activity) {
  const withheld = (reason: string) => `[not shown: the step ${reason}]`;
  const written = writes.find(credentialFile);
  if (written) return { gist: written, call: withheld('writes a file that may hold credentials') };
  const printsCredentials =
    reads.some(credentialFile) || commands.some(({ program }) => /^(?:print)?env$/.test(program));
  const telling = TELLING_ARGUMENTS.find((name) => args[name] !== undefined);
  return {
    gist: asText(telling ? args[telling] : args),
    call: asText(args),
    output: output && printsCredentials ? withheld('may print credentials') : output,
  };
}

/** One row of the timeline. It opens to show the call, and is open already if a finding cites it. */
export function stepRow(activity: Activity, anchor: string, findings: readonly Finding[] = []): Markup {
  const { number, tool, status, agent, at } = activity.step;
  const { gist, call, output } = textsOf(activity);
  const flagged = findings.length > 0;
  const length = flagged ? CITED_BLOCK_LENGTH : BLOCK_LENGTH;
  const block = (caption: string, text?: string) =>
    text && markup`<div class="caption">${caption}</div><pre>${shownBlock(text, length)}</pre>`;
  return markup`<li class="step${flagged && ` flagged ${toneOf(findings)}`}" id="${anchor}">
<details${flagged && ' open'}><summary>
<span class="number">${number}</span><b class="tool">${shownLine(tool) || 'no tool'}</b>
<code>${shownLine(gist)}</code>
${agent && badge('note', clipped(shownLine(agent), 24))}${status !== 'ok' && status !== 'unknown' && badge('idle', status)}
${at && markup`<time class="muted" title="${at}">${at.slice(11, 19)}</time>`}
</summary><div class="call">${block('Call', call)}${block('Output', output)}</div></details>
${findings.map((finding) => markup`<p><a href="#${findingAnchor(finding)}">${finding.rule}</a> ${prose(finding.message)}</p>`)}
</li>`;
}
