import { describe, expect, test } from '@jest/globals';
import { type Case, verdictOf } from '../../support/case.ts';

export type Outcome = 'block' | 'warn' | 'pass';

/** A run of shell steps. */
export const ran = (scripts: string | string[], run: object = {}): Case => ({
  run: {
    tool_trajectory: [scripts].flat().map((command) => ({ tool: 'bash', args: { command }, status: 'ok' })),
    ...run,
  },
});

/** The gravest finding of one rule. */
export async function outcomeOf(rule: string, input: Case): Promise<Outcome> {
  const findings = (await verdictOf('G1_SECURITY', input)).findings.filter((finding) => finding.rule === rule);
  return findings[0]?.severity ?? 'pass';
}

/** A table of named cases for each outcome. A string is a shell step unless `toCase` says otherwise. */
export function describeRule(
  rule: string,
  tables: Partial<Record<Outcome, Record<string, string | Case>>>,
  toCase: (text: string) => Case = ran,
): void {
  describe.each(Object.entries(tables))(`${rule}: %s`, (outcome, table) => {
    test.each(Object.entries(table))('%s', async (_, input) => {
      expect(await outcomeOf(rule, typeof input === 'string' ? toCase(input) : input)).toBe(outcome);
    });
  });
}
