import { AegisError } from '../errors.ts';
import { GATE_IDS, type GateId } from '../gates/ids.ts';

/** The gate that a user means by its id or its number, such as `G5`. */
export function toGateId(name: string): GateId {
  const id = GATE_IDS.find((gate) => [gate, gate.slice(0, 2)].includes(name.toUpperCase()));
  if (!id) throw new AegisError(`There is no gate "${name}". Name one of ${GATE_IDS.join(', ')}.`);
  return id;
}
