import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { orElse, scalarOf, stringsOf, valueAt } from '../formats/values.ts';
import { folderOf, inFolder, isUnder } from '../project.ts';
import { configNames, isJavaScript, settingsOf, TEST_OR_SPEC, titleFilter } from './javascript.ts';
import { globMatcher, patternMatcher } from './matchers.ts';
import { knownWords, NOTHING, type Selector } from './selection.ts';

const NODE_VALUED =
  '-r --require --import --loader --experimental-loader --test-name-pattern --test-skip-pattern --test-reporter ' +
  '--test-reporter-destination --test-concurrency --test-timeout --test-shard --env-file --conditions';
const NODE_DEFAULTS = ['**/*[._-]test.?(c|m)[jt]s', '**/test?(-*).?(c|m)[jt]s', '**/test/**/*.?(c|m)[jt]s'];

export const node: Selector = async ({ args: given, cwd }) => {
  const args = parseArguments(given, NODE_VALUED);
  if (hasOption(args, '--test-only')) return NOTHING;
  const isMatched = globMatcher(cwd, orElse(knownWords(args.operands), NODE_DEFAULTS));
  return {
    runsFile: (path) => isJavaScript(path) && isMatched(path),
    filter: titleFilter(
      knownWords(valuesOf(args, '--test-name-pattern')),
      knownWords(valuesOf(args, '--test-skip-pattern')),
    ),
  };
};

const BUN_VALUED =
  '-t -r --test-name-pattern --preload --timeout --rerun-each --reporter --path-ignore-patterns --jsx-import-source';

export const bun: Selector = async ({ args: given, cwd }, project) => {
  const args = parseArguments(given, BUN_VALUED);
  if (hasOption(args, '--only')) return NOTHING;
  const settings = valueAt((await project.nearest(cwd, ['bunfig.toml']))?.data, 'test');
  const isTest = globMatcher(inFolder(cwd, scalarOf(valueAt(settings, 'root')) ?? '.'), [
    '**/*[._]{test,spec}.?(c|m)[jt]s?(x)',
  ]);
  const isIgnored = globMatcher(cwd, [
    ...stringsOf(valueAt(settings, 'pathIgnorePatterns')),
    ...valuesOf(args, '--path-ignore-patterns'),
  ]);
  const wanted = knownWords(args.operands);
  const isNamed = globMatcher(cwd, wanted);
  const isWanted = (path: string) => !wanted.length || isNamed(path) || wanted.some((word) => path.includes(word));
  return {
    runsFile: (path) => isTest(path) && !isIgnored(path) && isWanted(path),
    filter: titleFilter(knownWords(valuesOf(args, '-t --test-name-pattern'))),
  };
};

export const playwright: Selector = async ({ args: given, cwd }, project) => {
  const args = parseArguments(
    given,
    '-c -g -j --config --grep --grep-invert --project --reporter --workers --shard --retries --timeout',
  );
  const settings = await settingsOf(project, cwd, args, configNames('playwright.config'), 'playwright');
  const setting = (key: string) => stringsOf(valueAt(settings?.data, key));
  const root = inFolder(settings ? folderOf(settings.path) : cwd, setting('testDir')[0] ?? '.');
  // A pattern is a glob or a regular expression, and the settings do not keep which.
  const eitherKind = (patterns: readonly string[]) => {
    const [asGlob, asPattern] = [
      globMatcher(
        '.',
        patterns.map((glob) => `**/${glob}`),
      ),
      patternMatcher(patterns),
    ];
    return (path: string) => asGlob(path) || asPattern(path);
  };
  const wanted = knownWords(args.operands);
  const [isTest, isIgnored, isWanted] = [
    eitherKind(orElse(setting('testMatch'), [TEST_OR_SPEC])),
    eitherKind(setting('testIgnore')),
    eitherKind(wanted),
  ];
  return {
    runsFile: (path) => isUnder(root, path) && isTest(path) && !isIgnored(path) && (!wanted.length || isWanted(path)),
    filter: titleFilter(
      [...setting('grep'), ...knownWords(valuesOf(args, '-g --grep'))],
      [...setting('grepInvert'), ...knownWords(valuesOf(args, '--grep-invert'))],
    ),
  };
};

/** ava, tap, jasmine, `deno test` and others that take files or globs. With none, they are taken to run every test. */
export const byFileNames: Selector = async ({ runner, args, cwd }, project) => {
  const settings = await settingsOf(project, cwd, parseArguments([]), configNames(`${runner}.config`), runner);
  const folders = await project.folders();
  const named = knownWords(args).filter(
    (word) => !word.startsWith('-') && (/\*|\.[cm]?[jt]sx?$/.test(word) || folders.has(inFolder(cwd, word))),
  );
  const isMatched = globMatcher(cwd, orElse(named, orElse(stringsOf(valueAt(settings?.data, 'files')), ['.'])));
  return { runsFile: (path) => isJavaScript(path) && isMatched(path) };
};
