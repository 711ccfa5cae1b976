import { posix } from 'node:path';
import type { Snapshot } from '../../../change/change.ts';
import { indexedBy } from '../../../group.ts';
import { lazy } from '../../../memo.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { parseUntouched, type Versions } from '../../../syntax/parse.ts';
import { fileScope } from '../../../syntax/tests/collect/outline.ts';
import { type Definition, type Library, membersOf } from '../../../syntax/tests/scope.ts';
import { keyOf } from '../../../syntax/tests/terms.ts';
import type { Import, Program } from '../../../syntax/tree.ts';
import { MOST_CANDIDATES, wordsIn } from './collections.ts';

const MOST_FILES_READ = 200;

/** The name that a file is imported by. */
export function moduleNameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return /^(index|__init__|mod)$/.test(name) ? posix.basename(dir) : name;
}

/** The ways in which other test code can reach a file: by importing it, or by standing near it. */
function addressesOf(path: string): string[] {
  const folder = posix.dirname(path);
  if (path.endsWith('.go')) return [`beside ${folder}`, `module ${posix.basename(folder)}`];
  return /(^|\/)(conftest\.py|mod\.rs)$/.test(path)
    ? [`above ${folder}`, `module ${moduleNameOf(path)}`]
    : [`module ${moduleNameOf(path)}`];
}

function importedModules({ language, path }: Program, { module, imported }: Import): string[] {
  if (language === 'javascript')
    return module.startsWith('.')
      ? [moduleNameOf(posix.join(path, '..', `${module.replace(/\.[cm]?[jt]sx?$/, '')}.js`))]
      : [moduleNameOf(module)];
  return [module.split(/[./]/).at(-1) ?? '', imported ?? ''];
}

function addressesFrom(from: Program, name: string, origin?: Import): string[] {
  const origins = origin
    ? [origin]
    : (fileScope(from).definitions.get('*') ?? []).filter((node) => node.kind === 'import');
  const imported = origins
    .slice(0, MOST_CANDIDATES)
    .flatMap((one) => importedModules(from, one))
    .map((module) => `module ${module}`);
  if (origin) return imported;
  const folders = from.path.split('/').map((_, index, parts) => parts.slice(0, index).join('/') || '.');
  if (from.language === 'go') return [`beside ${folders.at(-1)}`];
  return [
    ...imported,
    ...(from.language === 'java' ? [`module ${name}`] : folders.reverse().map((folder) => `above ${folder}`)),
  ];
}

const withoutExtension = (path: string) => path.replace(/(\/(index|__init__))?(\.([cm]?[jt]sx?|py|java))?$/, '');

/** A fake often has the name of the module that it stands for, so the rest of an import's path must fit too. */
function fitsImport(path: string, from: Program, { module, imported }: Import): boolean {
  const file = withoutExtension(path);
  if (from.language === 'javascript')
    return !module.startsWith('.') || withoutExtension(posix.join(from.path, '..', module)) === file;
  if (from.language !== 'python' && from.language !== 'java') return true;
  const named = `/${module.replace(/^\.+/, '').replaceAll('.', '/')}`;
  return [named, posix.join(named, imported ?? '')].some((one) => `/${file}`.endsWith(one) || one.endsWith(`/${file}`));
}

const packageOf = (path: string) => `/${posix.dirname(path)}/`.replace(/^.*\/java\//, '').slice(0, -1);

/** A Java class that is not imported by name is in the same package, or in one that the file spells out. */
const isInSight = (path: string, from: Program): boolean =>
  from.language !== 'java' ||
  !`/${path}`.includes('/java/') ||
  packageOf(path) === packageOf(from.path) ||
  from.text.includes(`${packageOf(path).replaceAll('/', '.')}.`);

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Whether a file now imports, from somewhere else, a name that it already used. That may be a fake in an unchanged file. */
export function repointsImport({ before, after }: Versions): boolean {
  if (!before || !after) return false;
  const old = fileScope(before).definitions;
  const words = lazy(() => new Set(wordsIn(before.text)));
  return [...fileScope(after).definitions].some(([name, nodes]) => {
    const [was, is] = [old.get(name)?.at(-1), nodes.at(-1)];
    if (is?.kind !== 'import') return false;
    return was ? was.kind === 'import' && keyOf(was) !== keyOf(is) : after.language === 'java' && words().has(name);
  });
}

/** The test code at one side of a change. It starts with the changed files, and notes what else it was asked for. */
export class TestLibrary implements Library {
  readonly #definers = new Map<string, Program[]>();
  readonly #paths = new Set<string>();
  /** Names, by the address that they were looked for at. */
  readonly #wanted = new Map<string, Set<string>>();
  readonly #found = new Map<Program, Map<string, Definition | undefined>>();

  constructor(programs: readonly Program[]) {
    for (const program of programs) this.#add(program);
  }

  #add(program: Program): void {
    this.#paths.add(program.path);
    this.#found.clear();
    const scope = fileScope(program);
    if (!scope.isTestCode) return;
    const statics = program.language === 'java' ? membersOf(scope.own(moduleNameOf(program.path))) : undefined;
    for (const name of [...scope.definitions.keys(), ...(statics?.definitions.keys() ?? [])]) {
      for (const address of addressesOf(program.path)) {
        const definers = this.#definers.get(`${address} ${name}`) ?? [];
        this.#definers.set(`${address} ${name}`, definers);
        definers.push(program);
      }
    }
  }

  find(from: Program, name: string, origin?: Import): Definition | undefined {
    const found = this.#found.get(from) ?? new Map<string, Definition | undefined>();
    this.#found.set(from, found);
    const key = `${origin?.module} ${name}`;
    if (!found.has(key)) found.set(key, this.#search(from, name, origin));
    return found.get(key);
  }

  #search(from: Program, name: string, origin?: Import): Definition | undefined {
    for (const address of addressesFrom(from, name, origin)) {
      const [nearest] = (this.#definers.get(`${address} ${name}`) ?? [])
        .slice(0, MOST_CANDIDATES)
        .filter((program) => program !== from && program.language === from.language)
        .filter(({ path }) => (origin ? fitsImport(path, from, origin) : isInSight(path, from)))
        .sort((a, b) => sharedLength(b.path, from.path) - sharedLength(a.path, from.path));
      const scope = nearest && fileScope(nearest);
      const definition = scope && (scope.own(name) ?? membersOf(scope.own(moduleNameOf(nearest.path)))?.own(name));
      if (definition && definition.nodes.at(-1)?.kind !== 'import') return definition;
      this.#wanted.set(address, (this.#wanted.get(address) ?? new Set<string>()).add(name));
    }
    return undefined;
  }

  /** Reads the unchanged test files that may define what was asked for, and says whether there were any. */
  async fetchWanted(snapshot: Snapshot): Promise<boolean> {
    const unread = (await snapshot.list()).filter(
      (path) => !this.#paths.has(path) && languageOf(path) && isTestPath(path),
    );
    const byAddress = indexedBy(unread, addressesOf);
    const paths = [...new Set([...this.#wanted.keys()].flatMap((address) => byAddress.get(address) ?? []))].slice(
      0,
      MOST_FILES_READ,
    );
    const texts = await Promise.all(paths.map((path) => snapshot.read(path)));
    const known = this.#paths.size;
    for (const [index, path] of paths.entries()) {
      const text = texts[index] ?? '';
      const heads = wordsIn(text.match(/^[^\s/#][^(\n]*|^ +(public |protected )?static [^(\n]*/gm)?.join(' ') ?? '');
      const isWanted = addressesOf(path).some((address) =>
        heads.some((word) => !/^(func|var|const|type)$/.test(word) && this.#wanted.get(address)?.has(word)),
      );
      const program = isWanted ? await parseUntouched(path, text) : undefined;
      if (program) this.#add(program);
    }
    return this.#paths.size > known;
  }
}
