import { AegisError } from '../errors.ts';
import { MEBIBYTE } from '../files.ts';
import { findRule } from '../gates/catalog.ts';
import type { PolicyFile } from '../generated/policy.ts';
import { validate } from '../generated/validate-policy.js';
import { isRecord, withoutNulls } from '../json.ts';
import { conform } from '../schema.ts';

export async function parsePolicy(text: string, source: string): Promise<PolicyFile> {
  if (text.length > MEBIBYTE) throw new AegisError(`${source}: is over the limit of 1 MiB for a policy.`);
  const { parseYaml } = await import('../yaml.ts');
  const value = parseYaml(text, source) ?? {};
  // A section whose entries are all commented out reads as null.
  return checkPolicy(isRecord(value) ? withoutNulls(value) : value, source);
}

/** Checks a policy against its schema, and that what it names exists: a typo must not pass as a setting. */
export async function checkPolicy(value: unknown, source: string): Promise<PolicyFile> {
  const policy = conform(validate, value, source);
  const { rules = {}, overrides = [], exceptions = [], waivers: { approvers, required = 1 } = {} } = policy;

  checkGlobs(policy.protected_paths, `${source}: protected_paths`);
  for (const id of Object.keys(rules)) await findRule(id, `${source}: rules`);
  for (const [index, override] of overrides.entries()) {
    checkGlobs(override.paths, `${source}: overrides[${index}].paths`);
    for (const id of Object.keys(override.rules)) await findRule(id, `${source}: overrides[${index}].rules`);
  }
  for (const [index, { finding, rule, paths }] of exceptions.entries()) {
    const field = `${source}: exceptions[${index}]`;
    if (finding ? rule || paths : !rule)
      throw new AegisError(`${field} needs either a finding, or a rule with optional paths.`);
    checkGlobs(paths, `${field}.paths`);
    if (rule) await findRule(rule, field);
  }
  if (approvers?.length && required > approvers.length) {
    throw new AegisError(
      `${source}: waivers.required is more than the number of waivers.approvers. Lower it, or name more people.`,
    );
  }
  return policy;
}

/** Either would match no file, and so protect or exclude none, in silence. */
function checkGlobs(globs: readonly string[] = [], field: string): void {
  for (const [index, glob] of globs.entries()) {
    if (glob.startsWith('!')) throw new AegisError(`${field}[${index}] starts with "!". List only what should match.`);
    if (/\\[\p{L}\p{N}_*]/u.test(glob))
      throw new AegisError(`${field}[${index}] has a backslash. Separate folders with "/".`);
  }
}
