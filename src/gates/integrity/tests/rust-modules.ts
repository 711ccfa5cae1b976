/** Rust compiles a file only if a `mod` line names it, so tests can be dropped without touching their file. */
import { posix } from 'node:path';
import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines, removedLines } from '../../../change/lines.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import { fileScope } from '../../../syntax/tests/collect/outline.ts';
import { truthOf } from '../../../syntax/tests/constants.ts';
import { marksOf } from '../../../syntax/tests/marks.ts';
import type { Program } from '../../../syntax/tree.ts';
import { lastName, walk } from '../../../syntax/walk.ts';
import type { Observation } from '../../gate.ts';
import { moduleNameOf } from '../comparison/library.ts';
import { holdsRustTests } from '../comparison/test-files.ts';
import type { Review } from '../review.ts';
import { quoted } from './losses.ts';

const MAY_DECLARE = /\bmod\b|\bcfg\b|\bpath\b|\/\*/;
const CRATE_ROOT = /(^|\/)(lib|main|build)\.rs$|(^|\/)(tests|examples|benches|bin)\/[^/]+\.rs$/;

/** The modules that a file declares and that can be compiled. One with a `#[path]` is another file. */
function modulesOf(program: Program | undefined): Set<string> {
  const names = new Set<string>();
  walk(program?.body ?? [], (node) => {
    if (!program || node.kind !== 'class' || node.form !== 'module-file') return;
    const isOff = marksOf(node.decorators, fileScope(program)).some(({ when }) => !when || truthOf(when));
    if (!isOff && !node.decorators.some((one) => lastName(one) === 'path')) names.add(node.name);
  });
  return names;
}

function orphan(path: string, name: string, at = path): Observation {
  return {
    message: `No \`mod\` line declares ${quoted(name)}, so the tests in ${quoted(path)} are not compiled.`,
    path: at,
    identity: [path],
  };
}

async function droppedBy(
  file: ChangedFile,
  { head }: Change,
  declared: (name: string) => boolean,
): Promise<Observation[]> {
  if (
    !file.before ||
    !file.after ||
    ![...addedLines(file), ...removedLines(file)].some(({ text }) => MAY_DECLARE.test(text))
  )
    return [];
  if (!/\bmod \w+;/.test(file.before.text)) return [];
  const { before, after } = await parseChanged(file);
  const kept = modulesOf(after);
  const { dir, name: stem } = posix.parse(file.path);
  const folder = stem === 'mod' || CRATE_ROOT.test(file.path) ? dir : posix.join(dir, stem);
  const found: Observation[] = [];
  for (const name of modulesOf(before)) {
    if (kept.has(name) || declared(name)) continue;
    for (const path of [posix.join(folder, `${name}.rs`), posix.join(folder, name, 'mod.rs')])
      if (holdsRustTests((await head.read(path)) ?? '')) found.push(orphan(path, name, file.path));
  }
  return found;
}

/** A file that tests moved into must be declared too. */
async function isUndeclared({ path, oldPath, before, after }: ChangedFile, { head }: Change): Promise<boolean> {
  if (
    !after ||
    (before && path === oldPath) ||
    CRATE_ROOT.test(path) ||
    path.endsWith('/main.rs') ||
    !holdsRustTests(after.text)
  )
    return false;
  const name = moduleNameOf(path);
  const users = (await head.search([name, posix.basename(path)])).filter(
    (user) => user !== path && /\.(rs|toml)$/.test(user),
  );
  const texts = await Promise.all(users.map((user) => head.read(user)));
  return !texts.some(
    (text) => text?.includes(`mod ${name};`) || text?.includes(`${posix.basename(path)}"`) || text?.includes('automod'),
  );
}

export async function undeclaredModules({ change }: Review): Promise<Observation[]> {
  const files = change.files.filter(({ path }) => path.endsWith('.rs'));
  const declarers = new Map<string, ChangedFile>();
  for (const file of files)
    for (const { text } of addedLines(file)) declarers.set(/^\s*(?:pub\S* )?mod (\w+);/.exec(text)?.[1] ?? '', file);
  const testsLeft = files.some(
    (file) => file.path !== file.oldPath || removedLines(file).some(({ text }) => holdsRustTests(text)),
  );
  const found: Observation[] = [];
  for (const file of files) {
    found.push(...(await droppedBy(file, change, (name) => (declarers.get(name) ?? file) !== file)));
    const name = moduleNameOf(file.path);
    if (testsLeft && !declarers.has(name) && (await isUndeclared(file, change))) found.push(orphan(file.path, name));
  }
  return found;
}
