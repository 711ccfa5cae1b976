import { languageOf } from '../../../../syntax/languages.ts';
import { type Arguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { valueAt } from '../formats/values.ts';
import type { Project, Settings } from '../project.ts';
import { patternMatcher } from './matchers.ts';
import { filterOn, type Selection, type TestCase } from './selection.ts';

export const TEST_OR_SPEC = '**/*.{test,spec}.?(c|m)[jt]s?(x)';

export const isJavaScript = (path: string): boolean => languageOf(path) === 'javascript';

export const configNames = (stem: string): string[] =>
  ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts', 'json'].map((extension) => `${stem}.${extension}`);

/** A runner's settings: from `--config`, else its own file, else its key in package.json. */
export function settingsOf(
  project: Project,
  cwd: string,
  args: Arguments,
  names: readonly string[],
  key: string,
): Promise<Settings | undefined> {
  const candidates = [...valuesOf(args, '--config -c'), ...names, 'package.json'];
  return project.nearest(cwd, candidates, (data, name) =>
    name.endsWith('package.json') ? valueAt(data, key) : (data ?? {}),
  );
}

const titlesOf = ({ suites, name }: TestCase): string[] => [[...suites, name].join(' '), name, ...suites];

/** Chooses tests by regular expressions over their titles. */
export function titleFilter(
  wanted: readonly string[],
  unwanted: readonly string[] = [],
  flags = '',
): Selection['filter'] {
  const sources = (patterns: readonly string[]) => patterns.map((pattern) => pattern.replace(/^\/(.*)\/[a-z]*$/, '$1'));
  const [isWanted, isUnwanted] = [patternMatcher(sources(wanted), flags), patternMatcher(sources(unwanted), flags)];
  return filterOn([wanted, unwanted], (_, test) => {
    const [full = '', own = ''] = titlesOf(test);
    // Some runners match a test's own title too, which only an anchored pattern can tell from the full one.
    const anchored = wanted.some((pattern) => /^\/?\^(?!\(\?!|\(\(\?!)/.test(pattern));
    return (!wanted.length || isWanted(full) || (anchored && isWanted(own))) && !titlesOf(test).some(isUnwanted);
  });
}
