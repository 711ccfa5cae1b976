import type { Gate } from '../gate.ts';

export const gate: Gate = { rules: [], evaluate: async () => undefined };
