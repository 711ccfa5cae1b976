import { randomBytes, sign } from 'node:crypto';
import type { Evidence } from '../evidence.ts';
import { GATE_IDS } from '../gates/ids.ts';
import type { Attestation, Envelope, Salts } from '../generated/attestation.ts';
import { clipped } from '../text.ts';
import type { Judgement } from '../verdict.ts';
import { VERSION } from '../version.ts';
import { PAYLOAD_TYPE, payloadOf, signedBytes } from './envelope.ts';
import type { SigningKey } from './keys.ts';
import { certificateId, type Context, leafHashes, saltedDigest, TREE_SIZE } from './leaves.ts';
import { merkleRoot } from './merkle.ts';
import { publishable, recordEvidence, recordVerdict } from './record.ts';
import { nodeSha256 as sha256 } from './sha256-node.ts';

export interface SealOptions {
  origin: Attestation['origin'];
  /** Without one, the attestation is unsigned. */
  key?: SigningKey;
  /** Such as `owner/name`. */
  repository?: string;
  /** The pull request's number. */
  pullRequest?: number;
  targetBranch?: string;
}

const SALT_BYTES = 16;
const NAME_LENGTH = 300;

/** Binds a judgement of all seven gates to its evidence under one root, and signs that root. */
export function seal(evidence: Evidence, judgement: Judgement, options: SealOptions): Attestation {
  const context = describeContext(evidence, judgement, options);
  const salts = drawSalts();
  const { inputs, outputs } = recordEvidence(evidence, salts);
  const contents = {
    input_digest: saltedDigest(sha256, salts.inputs, inputs),
    output_digest: saltedDigest(sha256, salts.outputs, outputs),
    gate_verdicts: judgement.gate_verdicts.map(recordVerdict),
    inputs,
    outputs,
    salts,
  };
  const root = merkleRoot(sha256, leafHashes(sha256, context, contents));
  const envelope = envelop(payloadOf(sha256, context, root), options.key);
  return Object.assign(context, { certificate_id: certificateId(root), merkle_root: root }, contents, { envelope });
}

function describeContext({ runs, change, now }: Evidence, judgement: Judgement, options: SealOptions): Context {
  const name = (text?: string) => (text ? clipped(publishable(text), NAME_LENGTH) : null);
  const ids = (field: 'run_id' | 'agent_id') => name([...new Set(runs.map((run) => run[field]))].join(', '));
  return {
    format: 1,
    aegis_version: VERSION,
    timestamp_utc: new Date(now).toISOString(),
    origin: options.origin,
    run_id: ids('run_id'),
    agent_id: ids('agent_id'),
    repository: name(options.repository),
    pull_request: options.pullRequest ?? null,
    target_branch: name(options.targetBranch),
    head_commit: change?.headCommit ?? null,
    merge_base: change?.mergeBase ?? null,
    signer: options.key?.signer ?? null,
    overall_passed: judgement.overall_passed,
  };
}

function drawSalts(): Salts {
  const random = randomBytes((TREE_SIZE + GATE_IDS.length + 2) * SALT_BYTES).toString('hex');
  let used = 0;
  const next = () => random.slice(used, (used += 2 * SALT_BYTES));
  return {
    leaves: Array.from({ length: TREE_SIZE }, next),
    inputs: next(),
    outputs: next(),
    details: GATE_IDS.map(next),
  };
}

function envelop(payload: Uint8Array, key?: SigningKey): Envelope {
  const signatures = key
    ? [{ keyid: key.fingerprint, sig: sign(null, signedBytes(payload), key.privateKey).toString('base64') }]
    : [];
  return { payloadType: PAYLOAD_TYPE, payload: Buffer.from(payload).toString('base64'), signatures };
}
