// Jest cannot link modules that are imported at the same time and share an import, as the gates are by the judge.
// A test that runs several gates in its own process imports this file, which loads them one by one first.
import { GATES } from '../../src/gates/registry.ts';

for (const gate of Object.values(GATES)) await gate.load();
