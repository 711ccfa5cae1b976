// The words that every report shares. The verifier page uses them too, so nothing here needs Node.
import { counted, grouped } from '../text.ts';
import { type Finding, isBlocking, type Judgement } from '../verdict.ts';

/** What a judgement and an attestation have in common. */
export type Verdicts = Pick<Judgement, 'overall_passed' | 'gate_verdicts'>;

export interface SortedFindings {
  blocking: Finding[];
  warnings: Finding[];
  waived: Finding[];
}

export const allFindings = ({ gate_verdicts }: Verdicts): Finding[] =>
  gate_verdicts.flatMap(({ findings }) => findings);

export function sortFindings(verdicts: Verdicts): SortedFindings {
  const sorted: SortedFindings = { blocking: [], warnings: [], waived: [] };
  for (const finding of allFindings(verdicts)) {
    sorted[finding.waiver ? 'waived' : isBlocking(finding) ? 'blocking' : 'warnings'].push(finding);
  }
  return sorted;
}

/** A gate that failed for want of evidence has a status, and did not run. */
export const gatesRun = ({ gate_verdicts }: Verdicts): number =>
  gate_verdicts.filter(({ basis }) => basis !== null).length;

export const labelOf = (finding: Finding): 'waived' | 'blocked' | 'warning' =>
  finding.waiver ? 'waived' : isBlocking(finding) ? 'blocked' : 'warning';

/** Such as `['2 blocking', '1 warning']`. */
export function findingCounts(findings: readonly Finding[]): string[] {
  const blocking = findings.filter(isBlocking).length;
  const waived = findings.filter(({ waiver }) => waiver).length;
  const warnings = findings.length - blocking - waived;
  return [
    blocking && `${grouped(blocking)} blocking`,
    warnings && counted(warnings, 'warning'),
    waived && `${grouped(waived)} waived`,
  ].filter((count) => count !== 0);
}

/** Where a finding is, or nothing. `quote` is applied to the parts that are untrusted. */
export function placeOf({ path, line, step, run }: Finding, quote = (text: string) => text): string {
  const inCode = path && quote(line ? `${path}:${line}` : path);
  const inRun = [step && `step ${step}`, run && `run ${quote(run)}`].filter(Boolean).join(' of ');
  return [inCode, inRun].filter(Boolean).join(', ');
}

/** Such as "Blocked by 2 findings, 1 warning · 3 of 7 gates ran". */
export function headline(verdicts: Verdicts): string {
  const findings = allFindings(verdicts);
  const ran = gatesRun(verdicts);
  const blocked = `Blocked by ${counted(findings.filter(isBlocking).length, 'finding')}`;
  const verdict = !verdicts.overall_passed ? blocked : ran ? 'Passed' : 'Nothing to judge';
  const others = findingCounts(findings.filter((finding) => !isBlocking(finding)));
  return `${[verdict, ...others].join(', ')} · ${ran} of ${verdicts.gate_verdicts.length} gates ran`;
}
