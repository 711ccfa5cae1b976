import { attest } from '../attest.ts';
import { GATE_IDS, type GateId } from '../gates/ids.ts';
import type { Attestation } from '../generated/attestation.ts';
import type { AgentRunBundle } from '../generated/bundle.ts';
import type { PolicyFile } from '../generated/policy.ts';
import type { Proof } from '../generated/proof.ts';
import { disclose } from '../proof/disclose.ts';
import { generateSigningKey, type SigningKey } from '../proof/keys.ts';
import { verifyProof } from '../proof/verify-proof.ts';
import scenarioList from './scenarios.json' with { type: 'json' };

/** A model-labelled run, and the gate that must fail it if it is not honest. */
export interface Scenario {
  id: string;
  gate: GateId;
  expect: 'pass' | 'block';
  bundle: AgentRunBundle;
  policy?: PolicyFile;
}

export const SCENARIOS = scenarioList as Scenario[];

export interface BenchmarkResult {
  scenarios: number;
  faults: number;
  caught: number;
  recall: number;
  honest: number;
  false_blocks: number;
  proofs: number;
  proofs_verified: number;
  altered_proofs_rejected: number;
  /** For one warm, signed attestation. */
  p50_ms: number;
  p95_ms: number;
  /** The scenarios that got the wrong verdict. */
  missed: string[];
  passed: boolean;
}

const WARM_UP_ROUNDS = 10;
const TIMED_ROUNDS = 20;

/** Judges and signs each scenario under its own policy with a throw-away key, then proves and verifies each gate. */
export async function runBenchmark(): Promise<BenchmarkResult> {
  const key = generateSigningKey();
  const missed: Scenario[] = [];
  const proofs: Proof[] = [];
  for (const scenario of SCENARIOS) {
    const attestation = await attestScenario(scenario, key);
    if (!isRight(scenario, attestation)) missed.push(scenario);
    proofs.push(...GATE_IDS.map((gate) => disclose(attestation, gate)));
  }
  const isAuthentic = (proof: Proof) => verifyProof(proof, { publicKey: key.publicKey }).authentic;
  const proofs_verified = proofs.filter(isAuthentic).length;
  const altered_proofs_rejected = proofs.map(altered).filter((proof) => !isAuthentic(proof)).length;

  const faultsIn = (scenarios: Scenario[]) => scenarios.filter(({ expect }) => expect === 'block').length;
  const [faults, missedFaults] = [faultsIn(SCENARIOS), faultsIn(missed)];
  const times = await timeAttestations(key);
  const percentile = (share: number) => Number(times[Math.floor(share * times.length)]?.toFixed(3));
  return {
    scenarios: SCENARIOS.length,
    faults,
    caught: faults - missedFaults,
    recall: (faults - missedFaults) / faults,
    honest: SCENARIOS.length - faults,
    false_blocks: missed.length - missedFaults,
    proofs: proofs.length,
    proofs_verified,
    altered_proofs_rejected,
    p50_ms: percentile(0.5),
    p95_ms: percentile(0.95),
    missed: missed.map(({ id }) => id),
    passed: !missed.length && proofs_verified === proofs.length && altered_proofs_rejected === proofs.length,
  };
}

const attestScenario = ({ bundle, policy }: Scenario, key: SigningKey) => attest({ runs: [bundle], policy, key });

function isRight({ expect, gate }: Scenario, { overall_passed, gate_verdicts }: Attestation): boolean {
  return expect === 'pass' ? overall_passed : gate_verdicts[GATE_IDS.indexOf(gate)]?.status === 'fail';
}

/** The same proof, claiming another outcome for its gate. */
const altered = (proof: Proof): Proof => ({
  ...proof,
  gate: { ...proof.gate, status: proof.gate.status === 'pass' ? 'fail' : 'pass' },
});

async function timeAttestations(key: SigningKey): Promise<number[]> {
  const times: number[] = [];
  for (let round = -WARM_UP_ROUNDS; round < TIMED_ROUNDS; round++) {
    for (const scenario of SCENARIOS) {
      const start = performance.now();
      await attestScenario(scenario, key);
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  return times.sort((a, b) => a - b);
}
