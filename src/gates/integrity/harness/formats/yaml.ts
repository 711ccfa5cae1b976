import { parseAllDocuments } from 'yaml';

/** As CI services read YAML: with merge keys, and, for GitLab, after a header document. */
export function parsePipelineYaml(text: string): unknown {
  // The check for repeated keys is quadratic.
  const document = parseAllDocuments(text, { merge: true, uniqueKeys: false, logLevel: 'silent' }).at(-1);
  if (document?.errors[0]) throw document.errors[0];
  return document?.toJS({ maxAliasCount: 10_000 });
}
