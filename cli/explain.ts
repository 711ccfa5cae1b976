import type { Command } from 'commander';
import { findRule } from '../src/gates/catalog.ts';
import { styleFor, wrapped } from '../src/report/style.ts';
import { print } from './output.ts';

export function define(command: Command): void {
  command.argument('<rule>', 'a rule id, as `aegis gates` lists them').action(async (name: string) => {
    const { id, gate, severity, strictSeverity, summary, rationale, remedy } = await findRule(name, 'explain');
    const style = styleFor(process.stdout);
    const paragraph = (text: string) => wrapped(text, 100).join('\n');
    const level = `${severity}s by default${strictSeverity ? `, ${strictSeverity}s under preset strict` : ''}`;
    print(
      [
        `${style('bold', id)} (${gate ?? 'any gate'}; ${level})`,
        paragraph(summary),
        `${style('bold', 'Why')}\n${paragraph(rationale)}`,
        `${style('bold', 'What to do')}\n${paragraph(remedy)}`,
        `${style('bold', 'To change its level')}, in .aegis.yml on the base branch:\nrules:\n  ${id}: ${severity === 'block' ? 'warn' : 'block'} # block, warn or off`,
      ].join('\n\n'),
    );
  });
}
