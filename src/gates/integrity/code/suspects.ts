import { posix } from 'node:path';
import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines, type Line, removedLines } from '../../../change/lines.ts';
import { lazy, memoised } from '../../../memo.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import type { Observation } from '../../gate.ts';

const NOT_WRITTEN_HERE = /(?:^|\/)(?:node_modules|vendor|third[-_]party)\/|\.min\.js$|\.d\.ts$/;
const TOOLING =
  /^(?:docs?(?:_src)?|examples?|bench(?:es|marks?)?|\.github)\/|(?:^|\/)(?:[\w.-]*\.(?:config|setup)\.\w+|setupTests\.\w+|noxfile\.py|setup\.py)$/;

/** The changed files in a language that Aegis reads. */
export const codeFiles = memoised(({ files }: Change) =>
  files.filter(({ path, after }) => after?.kind === 'file' && languageOf(path) && !NOT_WRITTEN_HERE.test(path)),
);

/** Whether a file is part of the product, and not of its tests or tooling. */
export const isProduct = (path: string, { origin }: Change): boolean =>
  languageOf(path) !== undefined && (origin === 'inline' || !(isTestPath(path) || TOOLING.test(path)));

const IMPORTS = /^[ \t]*(?:from |import ).*|\b(?:from |require\(|import\()['"][^'"\n]{0,200}/gm;

/** Each word of a file's new imports, alone and with the word before it. */
function importedBy(file: ChangedFile): string[] {
  const imports = addedText(file).match(IMPORTS) ?? [];
  const words = imports.join(' ').match(/[\w-]+/g) ?? [];
  return words.flatMap((word, at) => [word, `${words[at - 1]} ${word}`]);
}

/** The end of a test file's path, as far back as is needed to tell it from a module of the product. */
function importName(path: string): string {
  const { dir, name, base } = posix.parse(path);
  const words = [...(isTestPath(base) ? [] : [posix.basename(dir)]), ...name.split('.')];
  return words.slice(-2).join(' ');
}

/** The product's changed files, and new ones that pass for tests but that the product imports. */
export const sourceFiles = memoised((change: Change) => {
  const product = new Set(codeFiles(change).filter(({ path }) => isProduct(path, change)));
  const imported = lazy(() => new Set([...product].flatMap(importedBy)));
  const isImported = ({ path, before }: ChangedFile) => !before && isTestPath(path) && imported().has(importName(path));
  return codeFiles(change).filter((file) => product.has(file) || isImported(file));
});

const joined = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');

export const addedText = memoised((file: ChangedFile) => joined(addedLines(file)));

export const removedText = memoised((file: ChangedFile) => joined(removedLines(file)));

/** Looks closely at each of `files`. With none, which is usual, it costs no promise. */
export function inspectEach<Found = Observation>(
  files: readonly ChangedFile[],
  inspect: (file: ChangedFile) => Promise<Found[]>,
): Found[] | Promise<Found[]> {
  return files.length ? Promise.all(files.map(inspect)).then((found) => found.flat()) : [];
}
