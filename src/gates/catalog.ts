import { AegisError } from '../errors.ts';
import { evidenceMissing } from './evidence-missing.ts';
import type { RuleInfo } from './gate.ts';
import { GATE_IDS, type GateId } from './ids.ts';
import { GATES } from './registry.ts';

export interface CatalogRule extends RuleInfo {
  /** Absent for the rule that can fail any gate. */
  gate?: GateId;
}

/** Rule declarations by id, in the order of their gates. */
export type Catalog = ReadonlyMap<string, CatalogRule>;

/** Loading a gate takes time, so a caller that needs only some of them can say which. */
export async function loadCatalog(gates: readonly GateId[] = GATE_IDS): Promise<Catalog> {
  const perGate: CatalogRule[][] = [];
  for (const id of gates) perGate.push((await GATES[id].load()).gate.rules.map((rule) => declared(rule, id)));
  return new Map([...perGate.flat(), declared(evidenceMissing)].map((rule) => [rule.id, rule]));
}

function declared({ id, severity, strictSeverity, summary, rationale, remedy }: RuleInfo, gate?: GateId): CatalogRule {
  return { id, gate, severity, strictSeverity, summary, rationale, remedy };
}

/** `where` says in the error who named the rule. */
export async function findRule(id: string, where: string): Promise<CatalogRule> {
  const rule = (await loadCatalog()).get(id);
  if (!rule) throw new AegisError(`${where}: there is no rule "${id}". Use one that \`aegis gates\` lists.`);
  return rule;
}
