import { type Catalog, loadCatalog } from '../gates/catalog.ts';
import { counted } from '../text.ts';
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

/** The declarations of the rules that may have fired. */
export const catalogFor = ({ gate_verdicts }: Verdicts): Promise<Catalog> =>
  loadCatalog(gate_verdicts.filter(({ findings }) => findings.length).map(({ gate_id }) => gate_id));

export const gatesRun = ({ gate_verdicts }: Verdicts): number =>
  gate_verdicts.filter(({ status }) => status !== 'not_evaluated').length;

/** Such as "Blocked by 2 findings, 1 warning · 3 of 7 gates ran". */
export function headline(verdicts: Verdicts): string {
  const { blocking, warnings, waived } = sortFindings(verdicts);
  const ran = gatesRun(verdicts);
  const passed = ran ? 'Passed' : 'Nothing to judge';
  const parts = [
    verdicts.overall_passed ? passed : `Blocked by ${counted(blocking.length, 'finding')}`,
    warnings.length && counted(warnings.length, 'warning'),
    waived.length && counted(waived.length, 'waived', 'waived'),
  ];
  return `${parts.filter(Boolean).join(', ')} · ${ran} of ${verdicts.gate_verdicts.length} gates ran`;
}
