import { isRecord } from '../json.ts';
import { describeFault, type Validator } from '../schema.ts';
import { canonicalJson } from './encoding.ts';
import { ensure, Rejection } from './rejection.ts';
import { parseStrictly } from './strict-json.ts';

export type DocumentKind = 'attestation' | 'proof';

export function kindOf(value: unknown): DocumentKind | undefined {
  if (!isRecord(value)) return undefined;
  return 'gate_verdicts' in value ? 'attestation' : 'inclusion' in value ? 'proof' : undefined;
}

const MISTAKEN_FOR: Record<DocumentKind, string> = {
  attestation: 'It is a proof of one gate, not an attestation. `aegis verify-proof` checks it.',
  proof: 'It is an attestation, not a proof of one gate. `aegis verify` checks it.',
};

/** A well-formed document, from its text or its parsed value. Only the text can show a repeated key. */
export function openDocument<Document>(
  input: unknown,
  kind: DocumentKind,
  validate: Validator<Document>,
  source = `the ${kind}`,
): Document {
  const value = typeof input === 'string' ? parseStrictly(input, source) : input;
  ensure(isRecord(value) && 'format' in value, `It is not an Aegis ${kind}: it names no format.`);
  ensure(value.format === 1, 'Its format is not 1, the only one that this release of Aegis reads.');
  ensure((kindOf(value) ?? kind) === kind, MISTAKEN_FOR[kind]);
  if (!validate(value)) {
    // The advice that follows a fault is for files that people edit.
    const [fault] = describeFault(validate).split(/(?<=\.) (?=Add|Correct)/);
    throw new Rejection(`It is not a well-formed ${kind}: ${fault} Use the document as Aegis wrote it.`);
  }
  ensure(hasCanonicalForm(value), 'It holds a value that RFC 8785 cannot write, such as half a surrogate pair.');
  return value;
}

function hasCanonicalForm(value: unknown): boolean {
  try {
    return Boolean(canonicalJson(value));
  } catch {
    return false;
  }
}
