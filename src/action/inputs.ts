import { getInput, getMultilineInput } from '@actions/core';
import { context } from '@actions/github';
import { AegisError } from '../errors.ts';
import { parseSigningKey, type SigningKey } from '../proof/keys.ts';

export interface Inputs {
  bundles: string[];
  artifacts: string[];
  artifactRunId?: number;
  key?: SigningKey;
  keyless: boolean;
  reportOnly: boolean;
  upload: boolean;
}

export function readInputs(): Inputs {
  const pem = getInput('signing-key');
  const inputs = {
    bundles: lines('bundle'),
    artifacts: lines('bundle-artifact'),
    artifactRunId: runId('bundle-run-id'),
    key: pem ? parseSigningKey(pem, 'the signing-key input') : undefined,
    keyless: flag('keyless', false),
    reportOnly: flag('report-only', false),
    upload: flag('upload-attestation', true),
  };
  if (inputs.artifactRunId && !inputs.artifacts.length) {
    throw new AegisError('the bundle-run-id input needs bundle-artifact. Name the artifact too.');
  }
  return inputs;
}

/** A `workflow_run` job belongs to the default branch, so a status is its only way to reach the pull request. */
export const wantsStatus = (): boolean => context.eventName === 'workflow_run' || flag('commit-status', false);

const lines = (name: string): string[] => [...new Set(getMultilineInput(name).filter(Boolean))];

function flag(name: string, fallback: boolean): boolean {
  const value = getInput(name).toLowerCase() || String(fallback);
  if (value !== 'true' && value !== 'false') throw new AegisError(`the ${name} input must be true or false.`);
  return value === 'true';
}

function runId(name: string): number | undefined {
  const value = getInput(name);
  if (!/^([1-9]\d*)?$/.test(value)) throw new AegisError(`the ${name} input must be a workflow run's numeric id.`);
  return value ? Number(value) : undefined;
}
