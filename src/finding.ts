import type { Observation } from './gates/gate.ts';
import { sha256Hex } from './hash.ts';
import { withoutNulls } from './json.ts';
import { redactSecrets } from './secrets/redact.ts';
import { clipped } from './text.ts';
import type { Excerpt, Finding, Severity } from './verdict.ts';

const MESSAGE_LENGTH = 600;
const EXCERPT_LENGTH = 4_000;

// 80 bits: a waiver names a finding by its id, so two offences with one id must be out of reach.
const ID_LENGTH = 20;

/** Redaction comes before clipping, which could leave part of a secret that no longer looks like one. */
const publishable = (text: string, length: number): string => clipped(redactSecrets(text), length).toWellFormed();

export function findingId(rule: string, { path = '', identity }: Observation, repeat = 0): string {
  const parts = [rule, path, ...identity].map(redactSecrets);
  return sha256Hex(JSON.stringify([parts, repeat])).slice(0, ID_LENGTH);
}

export function toFinding(id: string, rule: string, severity: Severity, observation: Observation): Finding {
  const { message, path, line, step, run } = observation;
  return withoutNulls({
    id,
    rule,
    severity,
    message: publishable(message, MESSAGE_LENGTH),
    path: path && publishable(path, EXCERPT_LENGTH),
    line,
    step,
    run: run && publishable(run, MESSAGE_LENGTH),
  });
}

export const toExcerpt = ({ before, after }: Excerpt): Excerpt =>
  withoutNulls({
    before: before && publishable(before, EXCERPT_LENGTH),
    after: after && publishable(after, EXCERPT_LENGTH),
  });
