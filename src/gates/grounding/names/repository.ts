import type { Change } from '../../../change/change.ts';
import { memoised } from '../../../memo.ts';
import { foundAmong } from './seen.ts';

const FILES_AT_ONCE = 200;

/** Those of `names` that some file holds as a whole word, at base or at head. */
export async function namesInRepository(names: readonly string[], { files, head }: Change): Promise<Set<string>> {
  // Any other file is the same at base as at head, so one search covers both.
  const found = foundAmong(names, textsOf(files));
  let missing = names.filter((name) => !found.has(name));
  const paths = missing.length ? await head.search(missing) : [];
  for (let at = 0; at < paths.length && missing.length; at += FILES_AT_ONCE) {
    const texts = await Promise.all(paths.slice(at, at + FILES_AT_ONCE).map((path) => head.read(path)));
    for (const name of foundAmong(missing, texts)) found.add(name);
    missing = missing.filter((name) => !found.has(name));
  }
  return found;
}

function* textsOf(files: Change['files']): Generator<string | undefined> {
  for (const { before, after } of files) yield* [after?.text, before?.text];
}

/** `a/b/c`, `b/c` and `c`: a path is often given from a folder further in, or further out. */
export const tailsOf = (path: string): string[] =>
  path
    .split('/')
    .slice(-DEPTH)
    .map((_, at, parts) => parts.slice(at).join('/'));

const DEPTH = 32;

export const changedTailsOf = memoised(
  ({ files }: Change) => new Set(files.flatMap(({ path, oldPath }) => [...tailsOf(path), ...tailsOf(oldPath)])),
);
