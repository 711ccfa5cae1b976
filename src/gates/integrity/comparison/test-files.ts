import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines, removedLines } from '../../../change/lines.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { parseChanged, type Versions } from '../../../syntax/parse.ts';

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

export async function parseAll(files: readonly ChangedFile[]): Promise<TestFile[]> {
  const parsed: TestFile[] = [];
  for (const file of files) parsed.push({ file, ...(await parseChanged(file)) });
  return parsed;
}
