import { posix } from 'node:path';
import type { Snapshot } from '../../../change/change.ts';
import { textOf } from '../../../syntax/walk.ts';
import { holdsWord } from '../../../text.ts';
import type { Loss } from './loss.ts';

async function nearestManifest(path: string, head: Snapshot): Promise<string | undefined> {
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const manifest = await head.read(posix.join(folder, 'Cargo.toml'));
    if (manifest !== undefined || folder === posix.dirname(folder)) return manifest;
  }
}

/** A Rust test that now needs a feature which its crate does not have is not conditional: it can never be built. */
export async function withFeaturesChecked(loss: Loss, head: Snapshot): Promise<Loss> {
  const { kind, cause } = loss;
  if (kind !== 'conditional' || cause?.program.language !== 'rust') return loss;
  const written = textOf(cause.program, cause.span).replace(/\s/g, '');
  const feature = /^cfg(?:\((?:all\((?:test,)?)?|_attr\(not\()feature="([^"]+)"/.exec(written)?.[1];
  const manifest = feature && (await nearestManifest(cause.program.path, head));
  if (!feature || !manifest || holdsWord(manifest, feature)) return loss;
  return { ...loss, kind: 'uncollected', because: 'it needs a feature that its crate does not have' };
}
