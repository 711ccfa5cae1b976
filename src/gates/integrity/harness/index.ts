import type { Change } from '../../../change/change.ts';
import type { Rule } from '../../gate.ts';

export const harnessRules: readonly Rule<{ change: Change }>[] = [];
