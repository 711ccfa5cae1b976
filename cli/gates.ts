import type { Command } from 'commander';
import { type CatalogRule, loadCatalog } from '../src/gates/catalog.ts';
import { GATE_IDS, GATE_TITLES } from '../src/gates/ids.ts';
import { styleFor } from '../src/report/style.ts';
import { print, printJson } from './output.ts';

export function define(command: Command): void {
  command.option('--json', 'print JSON').action(async ({ json }: { json?: boolean }) => {
    const rules = [...(await loadCatalog()).values()];
    const rulesOf = (gate?: string) => rules.filter((rule) => rule.gate === gate);
    if (json)
      return printJson(GATE_IDS.map((gate_id) => ({ gate_id, title: GATE_TITLES[gate_id], rules: rulesOf(gate_id) })));

    const style = styleFor(process.stdout);
    const width = Math.max(...rules.map(({ id }) => id.length));
    const row = ({ id, severity, summary }: CatalogRule) =>
      `  ${id.padEnd(width)}  ${style(severity === 'block' ? 'red' : 'yellow', severity.padEnd(5))}  ${summary}`;
    const section = (heading: string, gate?: string) => [style('bold', heading), ...rulesOf(gate).map(row)].join('\n');
    const sections = GATE_IDS.map((gate) => section(`${gate}: ${GATE_TITLES[gate]}`, gate));
    print([...sections, section('Any gate'), 'For more on a rule: aegis explain RULE'].join('\n\n'));
  });
}
