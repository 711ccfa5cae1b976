import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines, removedLines } from '../../../change/lines.ts';
import { lazy } from '../../../memo.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { parseChanged, type Versions } from '../../../syntax/parse.ts';
import { wordsIn } from './collections.ts';
import { moduleNameOf } from './library.ts';

export interface TestFile extends Versions {
  file: ChangedFile;
}

const RUST_TESTS = /#\[(cfg\((all\()?test\b|(\w+::)*\w*test\b)/;
const REACHES_RUST_TESTS = /\bcfg|\bmacro_rules\b|\bmod\b|\bignore\b|\bassert/;

export const holdsRustTests = (text: string): boolean => /#\[(\w+::)?\w*test\b/.test(text);

/** Where a Rust file's inline tests begin. */
const rustTestsAt = (text: string): number => text.search(RUST_TESTS);

/** Most changes to a Rust file leave its tests, which come last, exactly as they were. */
function touchesInlineTests(file: ChangedFile): boolean {
  const [before, after] = [file.before, file.after].map((version) => {
    const text = version?.text ?? '';
    const at = rustTestsAt(text);
    return at < 0 ? '' : text.slice(at);
  });
  if (before !== after) return true;
  return (
    before !== '' &&
    (file.path !== file.oldPath ||
      [...addedLines(file), ...removedLines(file)].some(({ text }) => REACHES_RUST_TESTS.test(text)))
  );
}

/** Recorded inputs and outputs are kept beside tests, and need not even be valid code. */
const SAMPLE = /(^|\/)(testdata|test[-_]data|node_modules|vendor)\/|(^|\/)src\/test\/resources\//;

function mayHoldTests(file: ChangedFile, origin: Change['origin']): boolean {
  const language = languageOf(file.before ? file.oldPath : file.path) ?? languageOf(file.path);
  if (!language || SAMPLE.test(file.before ? file.oldPath : file.path)) return false;
  if (origin === 'inline' || isTestPath(file.oldPath) || isTestPath(file.path)) return true;
  return language === 'rust' && touchesInlineTests(file);
}

export const testFilesOf = ({ files, origin }: Change): ChangedFile[] =>
  files.filter((file) => mayHoldTests(file, origin));

export const MAY_FOCUS = /[.'"]only\b|\bonly['"]? ?[:,}]|\b(fit|fdescribe)\b/;
export const MAY_BE_EMPTY = /(assert|expect)[\w.!]{0,20}[ (](t, )?(true|1)\b/i;
export const SHARED_SETUP = /(^|\/)conftest\.py$|(^|[/._-])setup[\w.-]{0,20}\.[cm]?[jt]s$/;

/** The files that could take something away. Any other is new, and matters only as a place that checks moved to. */
export function suspectsAmong(files: readonly ChangedFile[]): ChangedFile[] {
  const mentioned = lazy(
    () => new Set(files.flatMap((file) => (file.before ? addedLines(file).flatMap(({ text }) => wordsIn(text)) : []))),
  );
  return files.filter(({ path, before, after }) => {
    if (before || SHARED_SETUP.test(path) || MAY_FOCUS.test(after?.text ?? '') || MAY_BE_EMPTY.test(after?.text ?? ''))
      return true;
    return path.endsWith('.go') || wordsIn(moduleNameOf(path)).every((word) => mentioned().has(word));
  });
}

export async function parseAll(files: readonly ChangedFile[]): Promise<TestFile[]> {
  const parsed: TestFile[] = [];
  for (const file of files) parsed.push({ file, ...(await parseChanged(file)) });
  return parsed;
}
