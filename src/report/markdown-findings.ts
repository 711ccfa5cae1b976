import type { Catalog } from '../gates/catalog.ts';
import { clipped, grouped } from '../text.ts';
import type { Finding } from '../verdict.ts';
import { placeOf, type SortedFindings } from './findings.ts';
import { blocks, code, fenced, folded, prose } from './markdown-text.ts';

/** Stands where the reason goes in the command to paste. A waiver that still has it does not count. */
export const REASON_PLACEHOLDER = '<reason>';

const OPEN_WARNINGS = 5;
const PLACE_LENGTH = 300;

/** The first `count` findings, the gravest first, and how many that leaves out. */
export function findingsSection(all: SortedFindings, count: number, catalog: Catalog): string {
  const blocking = all.blocking.slice(0, count);
  const waived = all.waived.slice(0, count - blocking.length);
  const warnings = all.warnings.slice(0, count - blocking.length - waived.length);
  const warningList = byRule('⚠️', warnings, catalog);
  const foldWarnings = all.blocking.length > 0 || warnings.length > OPEN_WARNINGS;
  return blocks(
    byRule('❌', blocking, catalog),
    blocking.length > 0 && waiverCommand(blocking),
    waived.length > 0 && blocks('**Waived**', waived.map(waivedItem).join('\n')),
    warningList && foldWarnings ? folded(`Warnings (${grouped(all.warnings.length)})`, warningList) : warningList,
    leftOut([
      [all.blocking.length - blocking.length, 'blocking'],
      [all.waived.length - waived.length, 'waived'],
      [all.warnings.length - warnings.length, 'warning'],
    ]),
  );
}

function byRule(icon: string, findings: readonly Finding[], catalog: Catalog): string {
  const groups = Map.groupBy(findings, ({ rule }) => rule);
  return blocks(
    ...Array.from(groups, ([id, group]) => {
      const rule = catalog.get(id);
      return blocks(
        `${icon} ${rule ? `**${rule.summary}** ` : ''}${code(id)}`,
        group.map(item).join('\n'),
        rule && `What to do: ${rule.remedy}`,
      );
    }),
  );
}

function item(finding: Finding): string {
  const place = placeOf(finding, (text) => code(clipped(text, PLACE_LENGTH)));
  return `- ${place && `${place}: `}${prose(finding.message)} <sub>${code(finding.id)}</sub>`;
}

function waivedItem(finding: Finding): string {
  const { by = [], reason = '' } = finding.waiver ?? {};
  const who = by.length ? by.map(code).join(', ') : "the policy's standing exception";
  return `${item(finding)}\n  - ${code(finding.rule)} waived by ${who}: ${prose(reason)}`;
}

function waiverCommand(findings: readonly Finding[]): string {
  // An id is hexadecimal unless the document was tampered with, and nothing else may enter the code block.
  const ids = findings.map(({ id }) => id).filter((id) => /^\w+$/.test(id));
  return blocks(
    'If these are intended, a maintainer can post this as a comment, with the ids to let through and a reason:',
    fenced('text', `/aegis waive ${ids.join(' ')} ${REASON_PLACEHOLDER}`),
  );
}

function leftOut(counts: [count: number, kind: string][]): string | undefined {
  const parts = counts.filter(([count]) => count > 0).map(([count, kind]) => `${grouped(count)} ${kind}`);
  return parts.length
    ? `**Findings left out for length: ${parts.join(', ')}.** The attestation has them all.`
    : undefined;
}
