import { posix } from 'node:path';
import { POLICY_PATH } from '../../policy/policy.ts';
import type { Rule } from '../gate.ts';
import type { SecurityInput } from './input.ts';

export const policyRelaxed: Rule<SecurityInput> = {
  id: 'policy-relaxed',
  severity: 'block',
  summary: "The change relaxes Aegis's policy or its facts file.",
  rationale:
    'A change is judged by the policy at its base, but once merged its own policy judges every later one. Lowering a rule, raising a limit, widening a list, adding an exception, easing waivers, and dropping or prolonging a fact that can go stale all block. Tightening passes. The first policy of a repository that adopts Aegis in the same change warns.',
  remedy: 'Undo the edit, or make it in a pull request of its own for a maintainer to waive.',
  check({ change, policy }) {
    const guarded = [POLICY_PATH, policy.facts_file && posix.join('.', policy.facts_file)];
    if (!change?.files.some(({ path, oldPath }) => guarded.includes(path) || guarded.includes(oldPath))) return [];
    return import('./settings/compare-policy.ts').then(({ comparePolicy }) => comparePolicy(change, policy));
  },
};
