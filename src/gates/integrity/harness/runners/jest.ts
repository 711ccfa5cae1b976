import { isRecord } from '../../../../json.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { listOf, orElse, scalarOf, stringsOf, valueAt } from '../formats/values.ts';
import { folderOf, inFolder, isUnder } from '../project.ts';
import { configNames, isJavaScript, settingsOf, titleFilter } from './javascript.ts';
import { globMatcher, patternMatcher } from './matchers.ts';
import { knownWords, lastKnown, maskOn, NOTHING, type Selector } from './selection.ts';

const VALUED =
  '-c -t -w --config --testNamePattern --testPathPattern --testPathPatterns --testPathIgnorePatterns --maxWorkers --env ' +
  '--modulePathIgnorePatterns --testMatch --testRegex --roots --rootDir --reporters --coverageDirectory --coverageReporters ' +
  '--testTimeout --shard --selectProjects --ignoreProjects --outputFile --testFailureExitCode --testEnvironment --cacheDirectory';
const DEFAULT_MATCH = ['**/__tests__/**/*.?([mc])[jt]s?(x)', '**/?(*.)+(spec|test).?([mc])[jt]s?(x)'];

export const jest: Selector = async (invocation, project) => {
  const args = parseArguments(invocation.args, VALUED);
  if (hasOption(args, '-o --onlyChanged -f --onlyFailures')) return NOTHING;
  const settings = await settingsOf(project, invocation.cwd, args, configNames('jest.config'), 'jest');
  const folder = settings ? folderOf(settings.path) : invocation.cwd;
  const settingOf = (data: unknown, key: string) => orElse(valuesOf(args, `--${key}`), stringsOf(valueAt(data, key)));
  const projects = orElse(listOf(valueAt(settings?.data, 'projects')), [settings?.data]);
  const matchers = projects.map((data) =>
    isRecord(data) || data === undefined
      ? fileMatcher(folder, (key) => settingOf(data, key))
      : projectMatcher(folder, scalarOf(data) ?? ''),
  );
  const wanted = knownWords([...args.operands, ...valuesOf(args, '--testPathPattern --testPathPatterns')]);
  const isWanted = patternMatcher(
    wanted.map((pattern) => pattern.replace(/^\.\//, '').replace(/(?<![.)\]])\*+/g, '.*')),
    'i',
  );
  const title = lastKnown([...settingOf(settings?.data, 'testNamePattern'), ...valuesOf(args, '-t')]);
  const exitsZero = settingOf(settings?.data, 'testFailureExitCode')[0] === '0';
  return {
    runsFile: (path) =>
      isJavaScript(path) && matchers.some((matches) => matches(path)) && (!wanted.length || isWanted(`/${path}`)),
    filter: titleFilter(stringsOf(title), [], 'i'),
    mask: exitsZero ? maskOn('`testFailureExitCode`', invocation, settings?.path) : undefined,
  };
};

function fileMatcher(folder: string, setting: (key: string) => readonly string[]): (path: string) => boolean {
  const root = inFolder(folder, setting('rootDir')[0] ?? '.');
  const relative = (key: string) => setting(key).map((value) => value.replace(/<rootDir>\/?/, './'));
  const patterns = (...keys: string[]) =>
    patternMatcher(
      keys.flatMap(setting).map((source) => source.replace('<rootDir>', root === '.' ? '^' : `^/${root}`)),
    );
  const roots = orElse(relative('roots'), ['.']).map((path) => inFolder(root, path));
  const matchesGlob = globMatcher(
    root,
    orElse(relative('testMatch'), setting('testRegex').length ? [] : DEFAULT_MATCH),
  );
  const matchesPattern = patterns('testRegex');
  const isIgnored = patterns('testPathIgnorePatterns', 'modulePathIgnorePatterns');
  return (path) =>
    roots.some((top) => isUnder(top, path)) &&
    (matchesGlob(path) || matchesPattern(`/${path}`)) &&
    !isIgnored(`/${path}`);
}

/** A project given by its folder or its settings file is taken to run the tests that jest finds there by default. */
function projectMatcher(folder: string, glob: string): (path: string) => boolean {
  const isInside = globMatcher(folder, [
    glob.replace(/<rootDir>\/?/, './').replace(/(?<![^/])[^/]*\.(?:json|[cm]?[jt]s)$/, ''),
  ]);
  const isTest = globMatcher('.', DEFAULT_MATCH);
  return (path) => isInside(path) && isTest(path);
}
