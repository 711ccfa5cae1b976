import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { scalarOf, stringsOf, valueAt, wordsOf } from '../formats/values.ts';
import { folderOf, foldersUpFrom, inFolder, isUnder } from '../project.ts';
import { satisfies } from './expression.ts';
import { fitsWildcard, patternMatcher } from './matchers.ts';
import { filterOn, maskOn, type Selector } from './selection.ts';
import { pomsAbove, type Surefire, surefireOf } from './surefire.ts';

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
  const root = inFolder(cwd, valuesOf(args, '-f --file')[0]?.replace(/(?<![^/])[^/]*\.xml$/, '') || '.');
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
  const isType = fitsWildcard(
    glob.includes('/') ? `*/${glob}` : glob,
    (glob.includes('/') ? path : path.slice(path.lastIndexOf('/') + 1)).replace(/\.java$/, ''),
  );
  return isType && (!methods || !method || methods.split('+').some((name) => fitsWildcard(name, method)));
}
