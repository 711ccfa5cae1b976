import { dirname, posix, resolve } from 'node:path';
import type { Snapshot } from '../change/change.ts';
import { AegisError } from '../errors.ts';
import type { Evidence } from '../evidence.ts';
import { MEBIBYTE, nameOfInput, readText } from '../files.ts';
import type { PolicyFile } from '../generated/policy.ts';
import type { Fact } from '../run/run.ts';
import { effectivePolicy, POLICY_PATH, type Preset } from './policy.ts';

export type LoadedPolicy = Pick<Evidence, 'policy' | 'policyCommit' | 'facts'>;

/** Room for tens of thousands of facts. Parsing YAML takes over a hundred times its size in memory. */
const FACTS_LIMIT = 4 * MEBIBYTE;

/** The policy from a file or an object, with the facts file beside it. */
export async function loadGivenPolicy(given: string | PolicyFile, preset?: Preset): Promise<LoadedPolicy> {
  const { checkPolicy, parsePolicy } = await import('./parse.ts');
  const isFile = typeof given === 'string';
  const file = isFile
    ? await parsePolicy(await readText(given), nameOfInput(given))
    : await checkPolicy(given, 'policy');
  const factsPath = file.facts_file && resolve(isFile ? dirname(given) : '.', file.facts_file);
  return {
    policy: effectivePolicy(file, preset),
    facts: factsPath ? await parseFacts(await readText(factsPath), factsPath) : [],
  };
}

/** The policy that a commit holds, if it holds one, with its facts file from the same commit. */
export async function loadCommittedPolicy(files: Snapshot, commit: string, preset?: Preset): Promise<LoadedPolicy> {
  const text = await files.read(POLICY_PATH);
  if (text === undefined) return defaultPolicy(preset);
  const sourceOf = (path: string) => `${path} at ${commit.slice(0, 10)}`;
  const { parsePolicy } = await import('./parse.ts');
  const file = await parsePolicy(text, sourceOf(POLICY_PATH));
  const loaded = { policy: effectivePolicy(file, preset), policyCommit: commit };
  if (!file.facts_file) return { ...loaded, facts: [] };

  const factsText = await files.read(posix.join('.', file.facts_file));
  if (factsText === undefined) {
    throw new AegisError(
      `${sourceOf(POLICY_PATH)}: facts_file names ${file.facts_file}, which that commit lacks. Commit it.`,
    );
  }
  return { ...loaded, facts: await parseFacts(factsText, sourceOf(file.facts_file)) };
}

export const defaultPolicy = (preset?: Preset): LoadedPolicy => ({ policy: effectivePolicy({}, preset), facts: [] });

export async function parseFacts(text: string, source: string): Promise<Fact[]> {
  if (text.length > FACTS_LIMIT) {
    throw new AegisError(`${source}: is over the limit of ${FACTS_LIMIT / MEBIBYTE} MiB for a facts file.`);
  }
  const [{ parseYaml }, { toFacts }] = await Promise.all([import('../yaml.ts'), import('../run/bundle.ts')]);
  return toFacts(parseYaml(text, source), source);
}
