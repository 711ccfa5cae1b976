import { type Arguments, hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { isFalse, listOf, orElse, scalarOf, stringsOf, valueAt } from '../formats/values.ts';
import {
  folderOf,
  foldersUpFrom,
  inFolder,
  isUnder,
  nameOf,
  type Project,
  relativeTo,
  unlessUnreadable,
} from '../project.ts';
import { satisfies } from './expression.ts';
import { fitsWildcard, patternMatcher } from './matchers.ts';
import { filterOn, knownWords, lastKnown, NOTHING, type Selector } from './selection.ts';

const VALUED =
  '-p -F -j -E -Z -P -o --package --exclude --features --test --bin --example --bench --manifest-path --target --profile --jobs ' +
  '--target-dir --color --skip --test-threads --format --filterset --filter-expr --output-path --out --retries --partition ' +
  '--fail-under --fail-under-lines --fail-under-functions --fail-under-regions --timeout --depth --ignore-filename-regex --config';
const TARGET_OPTIONS = '--lib --bins --bin --doc --test --examples --example --benches --bench';

export const cargo: Selector = async (invocation, project) => {
  const args = parseArguments(
    invocation.args.filter((word) => word !== '--'),
    VALUED,
  );
  if (hasOption(args, '--ignored')) return NOTHING;
  const folder = folderOf(inFolder(invocation.cwd, valuesOf(args, '--manifest-path')[0] ?? 'Cargo.toml'));
  const manifests = await manifestsOf(project);
  const isChosen = packageChooser(
    args,
    foldersUpFrom(folder).find((above) => manifests.has(above)) ?? folder,
    manifests,
  );
  const wanted = knownWords(args.operands).filter((word) => !/^(?:nextest|test|run)$/.test(word));
  const unwanted = knownWords(valuesOf(args, '--skip'));
  const expression = lastKnown(valuesOf(args, '-E --filterset --filter-expr'));
  return {
    runsFile(path) {
      const home = foldersUpFrom(folderOf(path)).find((above) => manifests.has(above));
      return (
        path.endsWith('.rs') &&
        home !== undefined &&
        isChosen(home) &&
        isBuilt(relativeTo(home, path), manifests.get(home), args)
      );
    },
    filter: filterOn([wanted, unwanted, expression], (path, { suites, name }) => {
      const modules = /(?:^|\/)src\/(.*)\.rs$/
        .exec(path)?.[1]
        ?.split('/')
        .filter((part) => !/^(?:lib|main|mod)$/.test(part));
      const id = [...(modules ?? []), ...suites, name].join('::');
      const isNamed = (word: string) => (hasOption(args, '--exact') ? id === word : id.includes(word));
      return (!wanted.length || wanted.some(isNamed)) && !unwanted.some(isNamed) && inFilterset(expression, id);
    }),
  };
};

async function manifestsOf(project: Project): Promise<Map<string, unknown>> {
  const paths = [...(await project.paths())].filter((path) => nameOf(path) === 'Cargo.toml');
  const documents = await Promise.all(paths.map((path) => unlessUnreadable(project.document(path))));
  return new Map(paths.map((path, at) => [folderOf(path), documents[at]]));
}

function packageChooser(
  args: Arguments,
  root: string,
  manifests: ReadonlyMap<string, unknown>,
): (folder: string) => boolean {
  const manifest = manifests.get(root);
  const lists = (key: string, folder: string) =>
    stringsOf(valueAt(manifest, 'workspace', key)).some((glob) => fitsWildcard(inFolder(root, glob), folder));
  const names = (options: string, folder: string) =>
    knownWords(valuesOf(args, options)).some((name) =>
      fitsWildcard(name, scalarOf(valueAt(manifests.get(folder), 'package', 'name')) ?? ''),
    );
  return (folder) => {
    if (knownWords(valuesOf(args, '-p --package')).length) return names('-p --package', folder);
    const isMember = folder === root || (lists('members', folder) && !lists('exclude', folder));
    if (hasOption(args, '--workspace --all -p --package')) return isMember && !names('--exclude', folder);
    if (valueAt(manifest, 'workspace', 'default-members')) return lists('default-members', folder);
    return valueAt(manifest, 'package') ? folder === root : isMember;
  };
}

/** Whether the target that holds a file of a package is built and run with the test harness. */
function isBuilt(path: string, manifest: unknown, args: Arguments): boolean {
  const isAll = hasOption(args, '--tests --all-targets') || !hasOption(args, TARGET_OPTIONS);
  const isOff = (target: unknown) => isFalse(valueAt(target, 'test')) || isFalse(valueAt(target, 'harness'));
  if (!isUnder('tests', path)) {
    const isBinary = /^src\/(?:main\.rs|bin\/)/.test(path);
    const binaries = listOf(valueAt(manifest, 'bin'));
    const off = isBinary ? binaries.length > 0 && binaries.every(isOff) : isOff(valueAt(manifest, 'lib'));
    return isUnder('src', path) && !off && (isAll || hasOption(args, isBinary ? '--bins --bin' : '--lib'));
  }
  const stem = path.split('/')[1]?.replace(/\.rs$/, '');
  const declared = listOf(valueAt(manifest, 'test')).find((target) => {
    const file = scalarOf(valueAt(target, 'path'));
    return file
      ? file === path || (folderOf(file) !== 'tests' && isUnder(folderOf(file), path))
      : valueAt(target, 'name') === stem;
  });
  if (declared ? isOff(declared) : isFalse(valueAt(manifest, 'package', 'autotests'))) return false;
  const features = [
    ...stringsOf(valueAt(manifest, 'features', 'default')),
    ...valuesOf(args, '-F --features').join(' ').split(/[ ,]/),
  ];
  const hasFeatures =
    hasOption(args, '--all-features') ||
    stringsOf(valueAt(declared, 'required-features')).every((name) => features.includes(name));
  const name = scalarOf(valueAt(declared, 'name')) ?? stem ?? '';
  const named = valuesOf(args, '--test');
  return (
    hasFeatures &&
    (isAll || orElse(knownWords(named), named.length ? ['*'] : []).some((glob) => fitsWildcard(glob, name)))
  );
}

/** nextest's filtersets. Of their predicates only `test()` is understood, and the others hold. */
function inFilterset(expression: string | undefined, id: string): boolean {
  const predicates = expression?.replace(/\b(\w+)\(([^()]*)\)/g, (whole, kind: string, inside: string) => {
    if (kind === 'not') return whole;
    const pattern = /^\/(.*)\/$/.exec(inside)?.[1];
    return String(
      kind !== 'test' || (pattern ? patternMatcher([pattern])(id) : id.includes(inside.replace(/^[=~]/, ''))),
    );
  });
  return satisfies(predicates?.replaceAll(' - ', ' and not ').replaceAll(' + ', ' or '), (word) => word === 'true');
}
