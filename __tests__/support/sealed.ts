import type { Evidence } from '../../src/evidence.ts';
import { GATE_IDS } from '../../src/gates/ids.ts';
import { generateSigningKey } from '../../src/proof/keys.ts';
import { seal, type SealOptions } from '../../src/proof/seal.ts';
import type { Judgement, Verdict } from '../../src/verdict.ts';
import { evidenceOf } from './case.ts';

export const KEY = generateSigningKey();
export const TRUSTED = { publicKey: KEY.publicKey };
export const HEAD = 'a1'.repeat(20);
export const BASE = 'b2'.repeat(20);

/** Evidence with every optional part present. */
export function fullEvidence(): Evidence {
  const evidence = evidenceOf({
    before: { 'tests/test_tax.py': 'def test_tax():\n    assert tax(10) == 2\n' },
    after: { 'tests/test_tax.py': 'def test_tax():\n    assert True\n' },
    run: {
      task_prompt: 'A private prompt',
      retrieved_context: [{ id: 'doc', text: 'A private document' }],
      tool_trajectory: [{ tool: 'bash', args: { command: 'a private command' }, output: 'A private output' }],
      final_response: 'A private response',
    },
    policy: { rules: { 'some-rule': 'warn' } },
    facts: [{ id: 'fact', value: 'A private fact' }],
  });
  return {
    ...evidence,
    change: { ...evidence.change!, headCommit: HEAD, mergeBase: BASE },
    pullRequest: { description: 'Fixes the tax. Größe: 大', author: 'author', branch: 'fix-tax' },
    policyCommit: BASE,
    waivers: [{ finding: 'f2', by: ['maintainer'], reason: 'Meant.' }],
  };
}

/** Verdicts that depend on no rule: G1 warns, G3 has no evidence, and G5 fails unless `passing`. */
export function fixedJudgement(passing = false): Judgement {
  const waiver = { by: ['maintainer'], reason: 'Meant.' };
  const path = 'tests/test_tax.py';
  const particular: Partial<Verdict>[] = [
    {
      status: 'warn',
      findings: [{ id: 'f2', rule: 'first-rule', severity: 'block', message: 'One.', step: 1, waiver }],
    },
    { metrics: { cost_usd: 0.25, estimated: true, model: 'model-1' }, relaxed: true },
    { status: 'not_evaluated', passed: null, score: null, basis: null },
    {},
    passing
      ? { basis: 'observed' }
      : {
          status: 'fail',
          passed: false,
          score: 0.75,
          basis: 'observed',
          findings: [{ id: 'f1', rule: 'second-rule', severity: 'block', message: 'Two.', path, line: 2 }],
        },
  ];
  const clean = { status: 'pass', passed: true, score: 1, basis: 'reported', relaxed: false } as const;
  return {
    overall_passed: passing,
    gate_verdicts: GATE_IDS.map((gate_id, at) => ({ gate_id, ...clean, findings: [], metrics: {}, ...particular[at] })),
    excerpts: { f1: { before: 'assert tax(10) == 2', after: 'assert True' } },
  };
}

export const SEALING: SealOptions = {
  origin: 'action',
  key: KEY,
  repository: 'example/shop',
  pullRequest: 7,
  targetBranch: 'main',
};

export const sealed = ({ passing = false, ...options }: Partial<SealOptions> & { passing?: boolean } = {}) =>
  seal(fullEvidence(), fixedJudgement(passing), { ...SEALING, ...options });
