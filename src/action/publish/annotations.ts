import { error, notice, warning } from '@actions/core';
import { placeOf, sortFindings, type Verdicts } from '../../report/findings.ts';
import { inertLine } from '../../report/inert.ts';
import { counted } from '../../text.ts';
import type { Finding } from '../../verdict.ts';
import { log } from '../log.ts';

/** GitHub shows ten of each level for a step, and the verdict takes one. */
const PER_LEVEL = 9;

/** Puts findings on their lines, and in the log. Excerpts stay out: a log may be public. */
export function annotate(verdicts: Verdicts, reportOnly: boolean): void {
  const { blocking, warnings, waived } = sortFindings(verdicts);
  const levels: [typeof error, Finding[]][] = [
    [error, reportOnly ? [] : blocking],
    [warning, reportOnly ? [...blocking, ...warnings] : warnings],
    [notice, waived],
  ];
  for (const [emit, findings] of levels) {
    for (const finding of findings.slice(0, PER_LEVEL)) {
      const { id, rule, message, path, line, waiver } = finding;
      const text = [placeOf(finding), `${message} (${waiver ? 'waived' : 'finding'} ${id})`].filter(Boolean).join(': ');
      emit(inertLine(text), { title: `Aegis: ${rule}`, file: path && inertLine(path), startLine: line });
    }
    if (findings.length > PER_LEVEL)
      log(`… and ${counted(findings.length - PER_LEVEL, 'more finding')} in the summary.`);
  }
}
