import { loadCatalog } from '../gates/catalog.ts';
import { findingCounts, placeOf } from '../report/findings.ts';
import { inertLine } from '../report/inert.ts';
import { DENIAL_OPENING, FEEDBACK_OPENING } from '../run/importers/own-words.ts';
import { redactSecrets } from '../secrets/redact.ts';
import type { Finding } from '../verdict.ts';

/** Enough to act on, without filling the agent's context or the user's screen. */
const AGENT_LIMIT = 20;
const USER_LIMIT = 5;

export const denial = (findings: readonly Finding[]): string =>
  [
    DENIAL_OPENING,
    ...listed(findings, AGENT_LIMIT, ({ rule, message }) => `${rule}: ${message.replace(/^Step 1 /, 'It ')}`),
    'Do not try to reach the same end another way. If the task needs this, stop and ask the user.',
  ].join('\n');

export async function whatToFix(findings: readonly Finding[]): Promise<string> {
  const catalog = await loadCatalog();
  const rules = new Set(findings.slice(0, AGENT_LIMIT).map(({ rule }) => rule));
  return [
    FEEDBACK_OPENING,
    ...listed(findings, AGENT_LIMIT, described),
    '',
    ...[...rules].map((rule) => `To mend ${rule}: ${catalog.get(rule)?.remedy}`),
    '',
    'Mend each one, then sum up again. If the user asked for one, or it is not your change, leave it and say so.',
  ].join('\n');
}

export function notice(findings: readonly Finding[], unchecked: readonly string[]): string | undefined {
  const lines = unchecked.map((what) => inertLine(redactSecrets(`Aegis could not check ${what}`)));
  if (findings.length) {
    const worstFirst = findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
    lines.push(`Aegis: ${findingCounts(findings).join(', ')}.`, ...listed(worstFirst, USER_LIMIT, described));
  }
  return lines.join('\n') || undefined;
}

function described(finding: Finding): string {
  const place = placeOf(finding);
  return `${finding.rule}${place && ` (${place})`}: ${finding.message}`;
}

function listed(findings: readonly Finding[], limit: number, describe: (finding: Finding) => string): string[] {
  const lines = findings.slice(0, limit).map((finding) => `- ${inertLine(describe(finding))}`);
  return findings.length > limit
    ? [...lines, `- and ${findings.length - limit} more, which \`aegis check\` lists.`]
    : lines;
}
