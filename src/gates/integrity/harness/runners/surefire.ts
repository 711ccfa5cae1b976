import { entriesOf, isTrue, listOf, orElse, scalarOf, stringsOf, valueAt, variablesOf } from '../formats/values.ts';
import { foldersUpFrom, type Project, type Settings, unlessUnreadable } from '../project.ts';

const DEFAULT_INCLUDES = ['Test*', '*Test', '*Tests', '*TestCase'];

/** What surefire does in one module. */
export interface Surefire {
  skipped: boolean;
  /** The pom that lets tests fail, or '' for the command line. */
  ignoresFailures?: string;
  includes: readonly string[];
  excludes: readonly string[];
  groups?: string;
  excludedGroups?: string;
}

/** A module's pom and those of the folders above it, nearest first, each after its active profiles. */
export async function pomsAbove(folder: string, asked: readonly string[], project: Project): Promise<Settings[]> {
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

export function surefireOf(poms: readonly Settings[], defined: ReadonlyMap<string, string>): Surefire {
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
