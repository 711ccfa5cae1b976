import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines, type Line, removedLines } from '../../../change/lines.ts';
import { memoised } from '../../../memo.ts';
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

export const sourceFiles = memoised((change: Change) =>
  codeFiles(change).filter(({ path }) => isProduct(path, change)),
);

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
