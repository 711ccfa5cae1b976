import type { LanguageName } from './tree.ts';

const EXTENSIONS: [RegExp, LanguageName][] = [
  [/\.py$/, 'python'],
  [/\.([cm]?[jt]s|[jt]sx)$/, 'javascript'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
];

/** TypeScript counts as `javascript`. */
export const languageOf = (path: string): LanguageName | undefined =>
  EXTENSIONS.find(([extension]) => extension.test(path))?.[1];

const TEST_FOLDER =
  /(^|\/)(tests?|specs?|__tests__|__mocks__|e2e|testdata|test[-_]?(utils?|helpers?|support)|\w+[-_]tests|src\/\w+Test|src\/(it|testFixtures))\//;
const TEST_FILE =
  /(^|\/)(conftest\.py|tests?\.\w+|test[-_][^/]*|test(utils?|helpers?)\.\w+)$|[._-](tests?|spec|test-d|tst|cy)\.\w+$/;
const JAVA_TEST_FILE = /(^|\/)Test[A-Z]\w*\.java$|(Tests?|TestCase|IT)\.java$/;

/** Whether a path holds tests or what supports them. Any Rust file may also hold tests inline. */
export function isTestPath(path: string): boolean {
  if (path.endsWith('.java') && /(^|\/)src\/main\//.test(path)) return false;
  return TEST_FOLDER.test(path) || TEST_FILE.test(path) || JAVA_TEST_FILE.test(path);
}
