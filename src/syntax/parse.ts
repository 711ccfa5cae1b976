import type { ChangedFile, FileVersion } from '../change/change.ts';
import { lazy } from '../memo.ts';
import { languageOf } from './languages.ts';
import { parseSkeleton } from './skeleton.ts';
import type { LanguageName, Lowered, Node, Program } from './tree.ts';
import type { Grammar } from './tree-sitter.ts';
import { LAYOUTS, sharedUnits, type Unit } from './units.ts';
import { childrenOf } from './walk.ts';

/** A longer file, or one nested more deeply, is reported as one that could not be analysed. */
const LONGEST_SOURCE = 8_000_000;
export const DEEPEST_NESTING = 400;

/** Below this, finding what two versions share costs more than parsing it. */
const WORTH_SHARING = 1_000;

const UNREADABLE: Lowered = { body: [], comments: [], errorAt: 0 };

type FrontEnd = (text: string, path: string) => Lowered;

const treeSitter = (load: () => Promise<Grammar>) =>
  lazy(async (): Promise<FrontEnd> => (await import('./tree-sitter.ts')).frontEnd(await load()));

const FRONT_ENDS: Record<LanguageName, () => Promise<FrontEnd>> = {
  python: treeSitter(async () => (await import('./front-ends/python.ts')).python),
  go: treeSitter(async () => (await import('./front-ends/go.ts')).go),
  rust: treeSitter(async () => (await import('./front-ends/rust.ts')).rust),
  java: treeSitter(async () => (await import('./front-ends/java.ts')).java),
  javascript: lazy(async () => (await import('./front-ends/babel.ts')).parseWithBabel),
};

/** The arms of a `switch` share its subject, so a tree can be far larger to walk than its text. */
function isWalkable(body: readonly Node[], textLength: number): boolean {
  let allowance = 4 * textLength + 100;
  const fits = (nodes: readonly Node[], depth: number): boolean =>
    nodes.every((node) => depth < DEEPEST_NESTING && allowance-- > 0 && fits(childrenOf(node), depth + 1));
  return fits(body, 0);
}

function withinLimits(frontEnd: FrontEnd, text: string, path: string): Lowered {
  if (text.length > LONGEST_SOURCE) return UNREADABLE;
  try {
    const lowered = frontEnd(text, path);
    return isWalkable(lowered.body, text.length) ? lowered : UNREADABLE;
  } catch (error) {
    if ((error as Error).name === 'RangeError') return UNREADABLE;
    throw error;
  }
}

async function parseAs(language: LanguageName, path: string, text: string, units: Unit[] = []): Promise<Program> {
  const frontEnd = await FRONT_ENDS[language]();
  const parse = (part: string) => withinLimits(frontEnd, part, path);
  let lowered =
    (units.length ? parseSkeleton(text, units, LAYOUTS[language].placeholder, parse) : undefined) ?? parse(text);
  if (lowered.errorAt !== undefined && lowered !== UNREADABLE && language === 'javascript') {
    const { parseWithTypeScript } = await import('./front-ends/typescript-estree.ts');
    lowered = withinLimits(parseWithTypeScript, text, path);
  }
  return { ...lowered, path, language, text };
}

/** A whole file. Nothing if it is in no language that Aegis reads. */
export async function parseSource(path: string, text: string): Promise<Program | undefined> {
  const language = languageOf(path);
  return language && parseAs(language, path, text);
}

/** A file that the change leaves alone, with its definitions parsed only when opened. */
export async function parseUntouched(path: string, text: string): Promise<Program | undefined> {
  const language = languageOf(path);
  return language && parseAs(language, path, text, sharedUnits(language, text, text)[0]);
}

export interface Versions {
  before?: Program;
  after?: Program;
}

const sourceOf = (version: FileVersion | undefined) => (version?.kind === 'file' ? version.text : undefined);

async function parseVersions(file: ChangedFile): Promise<Versions> {
  const [before, after] = [sourceOf(file.before), sourceOf(file.after)];
  const [oldLanguage, language] = [languageOf(file.oldPath), languageOf(file.path)];
  const mayShare = language && language === oldLanguage && before && after && after.length > WORTH_SHARING;
  const [oldUnits, units] = mayShare ? sharedUnits(language, before, after) : [];
  return {
    before:
      oldLanguage && before !== undefined ? await parseAs(oldLanguage, file.oldPath, before, oldUnits) : undefined,
    after: language && after !== undefined ? await parseAs(language, file.path, after, units) : undefined,
  };
}

const parsed = new WeakMap<ChangedFile, Promise<Versions>>();

/** Both sides of a changed file. Definitions and tests that are the same on both are `unchanged` nodes. */
export function parseChanged(file: ChangedFile): Promise<Versions> {
  const versions = parsed.get(file) ?? parseVersions(file);
  parsed.set(file, versions);
  return versions;
}

/** The file's versions, if some rule needed them. */
export const parsedSoFar = (file: ChangedFile): Promise<Versions> | undefined => parsed.get(file);
