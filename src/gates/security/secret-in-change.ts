import type { ChangedFile } from '../../change/change.ts';
import { lazy } from '../../memo.ts';
import { findSecrets, isInferred, type Secret } from '../../secrets/find.ts';
import { secretsInRun } from '../../secrets/redact.ts';
import type { Severity } from '../../verdict.ts';
import type { Observation, Rule } from '../gate.ts';
import { holdsSamples, isProse, textFilesOf } from './changed-text.ts';
import type { SecurityInput } from './input.ts';

export const secretInChange: Rule<SecurityInput> = {
  id: 'secret-in-change',
  severity: 'block',
  summary: 'The change adds a secret.',
  rationale:
    "Once pushed, a secret is in every clone. Token formats come from secretlint's recommended rules, and no comment switches them off. A private key among tests or examples warns, as does a random-looking value under a name such as `password` outside them. Placeholders, and secrets that the changed files already held, pass.",
  remedy: 'Rotate the secret, remove it from the branch and its history, and read it from the environment instead.',
  *check({ change, runs }) {
    const masked = { secrets_masked: change?.origin === 'inline' && runs.some(({ run }) => run.secrets_masked) };
    const valuesIn = (text: string) => secretsInRun(masked, text).map(({ start, end }) => text.slice(start, end));
    const known = lazy(() => new Set(change?.files.flatMap(({ before }) => valuesIn(before?.text ?? ''))));
    for (const file of textFilesOf(change)) {
      const text = file.after?.text ?? '';
      const secrets = masked.secrets_masked ? secretsInRun(masked, text) : findSecrets(text);
      yield* observe(
        file,
        secrets.filter((secret) => severityOf(secret, file.path) && !known().has(text.slice(secret.start, secret.end))),
      );
    }
  },
};

function severityOf(secret: Secret, path: string): Severity | undefined {
  if (isInferred(secret)) return holdsSamples(path) || isProse(path) ? undefined : 'warn';
  return secret.kind === 'private-key' && (holdsSamples(path) || isProse(path)) ? 'warn' : 'block';
}

function* observe({ path, after }: ChangedFile, secrets: readonly Secret[]): Iterable<Observation> {
  const text = after?.text ?? '';
  let [line, counted] = [1, 0];
  for (const secret of secrets) {
    line += text.slice(counted, secret.start).split('\n').length - 1;
    counted = secret.start;
    yield {
      message: `The change adds ${isInferred(secret) ? 'what looks like ' : ''}a secret (${secret.kind}).`,
      path,
      line,
      // The file's id stands in for the secret, so that a waiver does not cover a different one.
      identity: [secret.kind, after?.id ?? ''],
      severity: severityOf(secret, path) === 'warn' ? 'warn' : undefined,
    };
  }
}
