import { type Catalog, loadCatalog } from '../gates/catalog.ts';
import type { Verdicts } from './findings.ts';

/** The declarations of the rules that may have fired. */
export const catalogFor = ({ gate_verdicts }: Verdicts): Promise<Catalog> =>
  loadCatalog(gate_verdicts.filter(({ findings }) => findings.length).map(({ gate_id }) => gate_id));
