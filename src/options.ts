import { AegisError } from './errors.ts';
import type { AgentRunBundle } from './generated/bundle.ts';
import type { PolicyFile } from './generated/policy.ts';
import { PRESETS } from './policy/policy.ts';
import type { SigningKey } from './proof/keys.ts';

export interface CheckOptions {
  /** Bundles, or paths of bundles or transcripts. Several are judged together. */
  runs?: readonly (string | AgentRunBundle)[];
  /** The repository's folder. With none of `repo`, `base`, `head` and `staged`, no repository is read. */
  repo?: string;
  /** The default branch when absent, or HEAD with `staged`. */
  base?: string;
  head?: string;
  /** Judges the index, and not the whole working tree. */
  staged?: boolean;
  /** A policy, or the path of one. When absent, `.aegis.yml` at the tip of the base. */
  policy?: string | PolicyFile;
  preset?: PolicyFile['preset'];
  /** The pull request's description, whose claims G6 checks. */
  description?: string;
}

export interface AttestOptions extends Omit<CheckOptions, 'staged'> {
  /** An Ed25519 private key as PEM, or from `parseSigningKey`. When absent, AEGIS_SIGNING_KEY, else the user's own. */
  key?: string | SigningKey;
}

const NAMES: (keyof CheckOptions)[] = ['runs', 'repo', 'base', 'head', 'staged', 'policy', 'preset', 'description'];

/** A caller in JavaScript has no types to stop a typo, and evidence or limits that were dropped would give a pass. */
export function checkOptions(options: CheckOptions): void {
  const { runs = [], preset = 'default' } = options;
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name as keyof CheckOptions));
  if (unknown) throw new AegisError(`${unknown} is not an option. Use ${NAMES.join(', ')}.`);
  if (!Array.isArray(runs)) throw new AegisError('runs must be a list, even of one run.');
  if (!PRESETS.includes(preset)) throw new AegisError(`preset must be one of ${PRESETS.join(', ')}.`);
}
