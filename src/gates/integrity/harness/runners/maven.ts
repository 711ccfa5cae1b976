import { matchesWildcard } from '../../../../glob.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import {
  entriesOf,
  isTrue,
  listOf,
  orElse,
  scalarOf,
  stringsOf,
  valueAt,
  variablesOf,
  wordsOf,
} from '../formats/values.ts';
import {
  folderOf,
  foldersUpFrom,
  inFolder,
  isUnder,
  type Project,
  type Settings,
  unlessUnreadable,
} from '../project.ts';
import { satisfies } from './expression.ts';
import { filterOn, maskOn, patternMatcher, type Selector } from './selection.ts';

const DEFAULT_INCLUDES = ['Test*', '*Test', '*Tests', '*TestCase'];

/** What surefire does in one module. */
interface Surefire {
  skipped: boolean;
  /** The pom that lets tests fail, or '' for the command line. */
  ignoresFailures?: string;
  includes: readonly string[];
  excludes: readonly string[];
  groups?: string;
  excludedGroups?: string;
}

export const maven: Selector = async (invocation, project) => {
  const { cwd, env } = invocation;
  const standing = wordsOf(await project.read(inFolder(cwd, '.mvn/maven.config')));
  const words = [...standing, ...wordsOf(env.get('MAVEN_ARGS')), ...wordsOf(env.get('MAVEN_OPTS')), ...invocation.args];
  const args = parseArguments(
    words.map((word) => word.replace(/^-(pl|fn|fae|ff|ntp|amd?)$/, '--$1')),
    '-D -P -f --file --pl --projects --define',
  );
  const defined = new Map(
    valuesOf(args, '-D --define').map((pair) => [pair.split('=', 1)[0] ?? '', /=(.*)/.exec(pair)?.[1] ?? 'true']),
  );
  const profiles = valuesOf(args, '-P').flatMap((list) => list.split(','));
  const root = inFolder(cwd, valuesOf(args, '-f --file')[0]?.replace(/[^/]*\.xml$/, '') || '.');
  const chosen = valuesOf(args, '--pl --projects')
    .flatMap((list) => list.split(','))
    .filter((name) => !name.includes('$'));

  const modules = new Map<string, Surefire>();
  const folders = new Set([root]);
  for (const folder of folders) {
    const poms = await pomsAbove(folder, profiles, project);
    const own = poms.filter(({ path }) => folderOf(path) === folder);
    for (const name of stringsOf(own.map(({ data }) => valueAt(data, 'modules', 'module'))))
      folders.add(inFolder(folder, name));
    const isNamed = (name: string) =>
      inFolder(root, name) === folder || name.endsWith(`:${scalarOf(valueAt(own.at(-1)?.data, 'artifactId'))}`);
    const wanted = chosen.filter((name) => !/^[!-]/.test(name));
    const isChosen =
      (!wanted.length || hasOption(args, '--am --also-make') || wanted.some(isNamed)) &&
      !chosen.some((name) => /^[!-]/.test(name) && isNamed(name.slice(1)));
    if (isChosen) modules.set(folder, surefireOf(poms, defined));
  }

  const surefireFor = (path: string) =>
    modules.get(
      foldersUpFrom(folderOf(path)).find((folder) => modules.has(folder) && isUnder(inFolder(folder, 'src'), path)) ??
        '',
    );
  const all = [...modules.values()];
  const lenient = all.find(({ ignoresFailures }) => ignoresFailures !== undefined)?.ignoresFailures;
  const byMethod = all
    .flatMap(({ includes, excludes }) => [...includes, ...excludes])
    .filter((pattern) => pattern.includes('#'));
  const byGroup = all.flatMap(({ groups = '', excludedGroups = '' }) =>
    groups || excludedGroups ? `${groups};${excludedGroups}` : [],
  );
  return {
    runsFile(path) {
      const surefire = path.endsWith('.java') && surefireFor(path);
      if (!surefire || surefire.skipped) return false;
      const isExcluded = surefire.excludes.some((pattern) => !pattern.includes('#') && namesTest(pattern, path));
      return !isExcluded && surefire.includes.some((pattern) => namesTest(pattern, path));
    },
    filter: filterOn([byMethod, byGroup], (path, { name, tags }) => {
      const { includes = [], excludes = [], groups, excludedGroups } = surefireFor(path) ?? {};
      const hasTag = (group: string) => tags.includes(group) || tags.includes(group.slice(group.lastIndexOf('.') + 1));
      const isNamed = (pattern: string) => namesTest(pattern, path, name);
      return (
        includes.some(isNamed) &&
        !excludes.some(isNamed) &&
        satisfies(groups, hasTag) &&
        !(excludedGroups && satisfies(excludedGroups, hasTag))
      );
    }),
    mask: hasOption(args, '--fn --fail-never')
      ? maskOn('`--fail-never`', invocation)
      : lenient === undefined
        ? undefined
        : maskOn("surefire's `testFailureIgnore`", invocation, lenient || undefined),
  };
};

/** A module's pom and those of the folders above it, nearest first, each after its active profiles. */
async function pomsAbove(folder: string, asked: readonly string[], project: Project): Promise<Settings[]> {
  const poms: Settings[] = [];
  for (const above of foldersUpFrom(folder)) {
    const path = await project.find(above, ['pom.xml']);
    if (!path) continue;
    const data = await unlessUnreadable(project.document(path));
    const active = listOf(valueAt(data, 'profiles', 'profile')).filter((profile) => isActive(profile, asked));
    for (const part of [...active, data]) poms.push({ path, data: part });
  }
  return poms;
}

function isActive(profile: unknown, asked: readonly string[]): boolean {
  const activation = valueAt(profile, 'activation');
  return (
    asked.includes(scalarOf(valueAt(profile, 'id')) ?? '') ||
    isTrue(valueAt(activation, 'activeByDefault')) ||
    valueAt(activation, 'file', 'exists') === 'pom.xml' ||
    /^!|^env\.CI$/.test(scalarOf(valueAt(activation, 'property', 'name')) ?? '')
  );
}

function surefireOf(poms: readonly Settings[], defined: ReadonlyMap<string, string>): Surefire {
  const properties = new Map([
    ...variablesOf(...poms.map(({ data }) => valueAt(data, 'properties')).reverse()),
    ...defined,
  ]);
  const filled = (value: string) => value.replace(/\$\{([\w.-]+)\}/g, (_, name: string) => properties.get(name) ?? '');
  const executions = poms
    .flatMap(({ data }) => pluginsOf(data))
    .flatMap((plugin) => [...listOf(valueAt(plugin, 'executions', 'execution')), plugin]);
  const own = executions.filter((part) => (valueAt(part, 'id') ?? 'default-test') === 'default-test');
  const setting = (key: string, property = key): string[] => {
    const value = own.map((part) => valueAt(part, 'configuration', key)).find((found) => found !== undefined);
    const values = value === undefined ? properties.get(property) : [value, entriesOf(value).map(([, items]) => items)];
    return stringsOf(values)
      .flatMap((item) => filled(item).split(','))
      .map((item) => item.trim())
      .filter(Boolean);
  };
  const isOn = (key: string, property?: string) => isTrue(setting(key, property)[0]);
  const named = setting('test');
  const patterns = orElse(named, [
    ...setting('includes', 'surefire.includes'),
    ...setting('excludes', 'surefire.excludes').map((pattern) => `!${pattern}`),
  ]);
  const lenientPom = poms.find(({ data }) =>
    /testFailureIgnore|test\.failure\.ignore/.test(JSON.stringify(data ?? '')),
  );
  return {
    // Further executions have settings of their own, and are taken to run what the default one leaves.
    skipped:
      own.length === executions.length &&
      (isOn('skipTests') ||
        isOn('skip', 'maven.test.skip') ||
        isOn('skipExec', 'maven.test.skip.exec') ||
        own.some((part) => valueAt(part, 'phase') === 'none')),
    ignoresFailures: isOn('testFailureIgnore', 'maven.test.failure.ignore') ? (lenientPom?.path ?? '') : undefined,
    includes: orElse(
      patterns.filter((pattern) => !pattern.startsWith('!')),
      DEFAULT_INCLUDES,
    ),
    excludes:
      own.length === executions.length
        ? patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1))
        : [],
    groups: setting('groups').join(),
    excludedGroups: setting('excludedGroups').join(),
  };
}

const pluginsOf = (pom: unknown): unknown[] =>
  listOf([
    valueAt(pom, 'build', 'plugins', 'plugin'),
    valueAt(pom, 'build', 'pluginManagement', 'plugins', 'plugin'),
  ]).filter((plugin) => valueAt(plugin, 'artifactId') === 'maven-surefire-plugin');

/** Surefire's patterns: a path or class name, with `*` or as `%regex[…]`, and perhaps `#method+method`. */
function namesTest(pattern: string, path: string, method?: string): boolean {
  const regex = /^%regex\[(.*)\]$/.exec(pattern)?.[1];
  if (regex) return patternMatcher([regex])(path.replace(/\.java$/, '.class'));
  const [type = '', methods] = pattern.split('#');
  const glob =
    type
      .replace(/\.(?:java|class|\*)$/, '')
      .replaceAll('.', '/')
      .replaceAll('**/', '') || '*';
  const isType = matchesWildcard(
    glob.includes('/') ? `*/${glob}` : glob,
    (glob.includes('/') ? path : path.slice(path.lastIndexOf('/') + 1)).replace(/\.java$/, ''),
  );
  return isType && (!methods || !method || methods.split('+').some((name) => matchesWildcard(name, method)));
}
