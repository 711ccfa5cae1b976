import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { orElse, valueAt, wordsOf } from '../formats/values.ts';
import type { Invocation } from '../invocations.ts';
import { folderOf, foldersUpFrom, inFolder, isUnder, nameOf, type Project, type Settings } from '../project.ts';
import { ignoredByConftests } from './collect-ignore.ts';
import { satisfies } from './expression.ts';
import { fitsWildcard, globMatcher, wildcardMatcher } from './matchers.ts';
import { filterOn, knownWords, lastKnown, maskOn, NOTHING, type Selector, type TestCase } from './selection.ts';
import { shortlist } from './shortlist.ts';

const PYTEST_FILES = [
  'pytest.toml',
  '.pytest.toml',
  'pytest.ini',
  '.pytest.ini',
  'pyproject.toml',
  'tox.ini',
  'setup.cfg',
];

const VALUED =
  '-k -m -c -o -p -n -r -W --deselect --ignore --ignore-glob --override-ini --config-file --rootdir --confcutdir --basetemp ' +
  '--cov --cov-config --cov-report --cov-fail-under --junitxml --junit-xml --tb --maxfail --durations --timeout --dist ' +
  '--import-mode --color --capture --reruns --log-level --log-cli-level --splits --group --ds --numprocesses --lfnf --assert';
const RUNS_NOTHING = '--collect-only --co --setup-only --setup-plan --fixtures --markers --version --help -h';
/** `python -m pytest` runs these in place of the real one. */
const NAMESAKES = ['pytest.py', 'pytest/__main__.py'];
const NEVER_ENTERED = ['*.egg', '.*', '_darcs', 'build', 'CVS', 'dist', 'node_modules', 'venv', '{arch}'];

export const pytest: Selector = async (invocation, project) => {
  const { cwd, env } = invocation;
  const settings = await settingsOf(invocation, project);
  const root = settings ? folderOf(settings.path) : cwd;
  const given = [
    ...wordsOf(valueAt(settings?.data, 'addopts')),
    ...wordsOf(env.get('PYTEST_ADDOPTS')),
    ...invocation.args,
  ];
  const args = parseArguments(given, VALUED);
  if (
    hasOption(args, RUNS_NOTHING) ||
    (await project.find(cwd, NAMESAKES)) ||
    valuesOf(args, '--lfnf --last-failed-no-failures').includes('none') ||
    valuesOf(args, '-p').includes('no:python')
  )
    return NOTHING;
  const setting = (key: string) => {
    const override = valuesOf(args, '-o --override-ini').findLast((pair) => pair.startsWith(`${key}=`));
    return wordsOf(override?.slice(key.length + 1) ?? valueAt(settings?.data, key));
  };

  const named = await existingTargets(knownWords(args.operands), cwd, project);
  const configured = cwd === root ? await existingTargets(setting('testpaths'), root, project) : [];
  const targets = orElse(named, orElse(configured, [cwd]));
  const files = targets.map((target) => target.split('::', 1)[0] ?? '');
  const [isTargeted, isNamed] = [globMatcher('.', files), new Set(files)];
  const inWholeTarget = globMatcher(
    '.',
    targets.filter((target) => !target.includes('::')),
  );
  const filePatterns = orElse(setting('python_files'), ['test_*.py', '*_test.py']);
  const closedFolders = orElse(setting('norecursedirs'), NEVER_ENTERED);
  const conftests = await ignoredByConftests(project);
  const ignored = new Set([...valuesOf(args, '--ignore').map((path) => inFolder(cwd, path)), ...conftests.paths]);
  const isIgnored = wildcardMatcher([
    ...valuesOf(args, '--ignore-glob').map((glob) => inFolder(cwd, glob)),
    ...conftests.globs,
  ]);
  const aboveTargets = new Set(['.', ...files.flatMap(foldersUpFrom)]);
  const isEntered = (step: string, path: string) =>
    !ignored.has(step) &&
    !isIgnored(step) &&
    (step === path || !closedFolders.some((pattern) => matchesName(pattern, step)));

  const [keywords, marks] = [lastKnown(valuesOf(args, '-k')), lastKnown(valuesOf(args, '-m'))];
  const deselected = valuesOf(args, '--deselect').map((id) => inFolder(root, id));
  const deselectedLike = shortlist(deselected, (id) => id.split('[', 1));
  const nodeIds = targets.filter((target) => target.includes('::'));
  const nodeIdsLike = shortlist(nodeIds, (id) => id.split('[', 1));
  const [functions, classes] = [setting('python_functions'), setting('python_classes')];
  const ignoresFailures = failuresIgnoredBy(args, env);
  return {
    runsFile: (path) =>
      path.endsWith('.py') &&
      // What is named on the command line is collected whatever the settings say.
      (isNamed.has(path) ||
        (isTargeted(path) &&
          filePatterns.some((pattern) => matchesName(pattern, path)) &&
          foldersUpFrom(path).every((step) => aboveTargets.has(step) || isEntered(step, path)))),
    filter: filterOn([keywords, marks, deselected, nodeIds, functions, classes], (path, test) => {
      const id = [path, ...test.suites, test.name].join('::');
      const words = [...path.split('/'), ...test.suites, test.name, ...test.tags].join(' ').toLowerCase();
      return (
        (inWholeTarget(path) ||
          nodeIdsLike(id).some((target) => `${id}::`.startsWith(`${target.split('[', 1)[0]}::`))) &&
        // One that names a single row of a parametrised test drops that row.
        !deselectedLike(id).some((prefix) => id.startsWith(prefix) || prefix.startsWith(`${id}[`)) &&
        isCollected(test, functions, classes) &&
        satisfies(keywords, (word) => words.includes(word.toLowerCase())) &&
        satisfies(marks, (word) => test.tags.includes(word))
      );
    }),
    mask: ignoresFailures ? maskOn(ignoresFailures, invocation, settings?.path) : undefined,
  };
};

function failuresIgnoredBy(args: ReturnType<typeof parseArguments>, env: Invocation['env']): string | undefined {
  if (hasOption(args, '--suppress-tests-failed-exit-code')) return '`--suppress-tests-failed-exit-code`';
  // Optimising strips every `assert` that pytest has not rewritten.
  const isOptimised = !/^0?$/.test(env.get('PYTHONOPTIMIZE') ?? '');
  return isOptimised && valuesOf(args, '--assert').at(-1) === 'plain'
    ? '`--assert=plain` under `python -O`'
    : undefined;
}

async function settingsOf({ args, cwd }: Invocation, project: Project): Promise<Settings | undefined> {
  const parsed = parseArguments(args, VALUED);
  const named = valuesOf(parsed, '-c --config-file');
  if (named.length) return project.nearest(cwd, named, sectionOf);
  // pytest looks upwards from the folder that its targets have in common.
  const [first = cwd, ...others] = await existingTargets(knownWords(parsed.operands), cwd, project);
  const common = foldersUpFrom(first).find((folder) => others.every((target) => isUnder(folder, target)));
  return project.nearest(common ?? cwd, PYTEST_FILES, sectionOf);
}

function sectionOf(data: unknown, name: string): unknown {
  const table = valueAt(data, 'tool', 'pytest');
  const section = valueAt(table, 'ini_options') ?? table ?? valueAt(data, 'pytest') ?? valueAt(data, 'tool:pytest');
  // A file of pytest's own counts even when it is empty.
  return section ?? (name.includes('pytest.') ? {} : undefined);
}

/** A word that names nothing in the repository is the value of some plugin's option. */
async function existingTargets(words: readonly string[], folder: string, project: Project): Promise<string[]> {
  if (!words.length) return [];
  const [paths, folders] = [await project.paths(), await project.folders()];
  return words
    .map((word) => inFolder(folder, word))
    .filter((target) => {
      const file = target.split('::', 1)[0] ?? '';
      return (paths.has(file) && file.endsWith('.py')) || folders.has(file) || /[*?]/.test(file);
    });
}

const matchesName = (pattern: string, path: string): boolean =>
  pattern.includes('/') ? fitsWildcard(`*/${inFolder('.', pattern)}`, `/${path}`) : fitsWildcard(pattern, nameOf(path));

function isCollected({ name, suites }: TestCase, functions: readonly string[], classes: readonly string[]): boolean {
  const fits = (patterns: readonly string[], word: string) =>
    !patterns.length || patterns.some((pattern) => word.startsWith(pattern) || fitsWildcard(pattern, word));
  return fits(functions, name) && suites.every((suite) => fits(classes, suite));
}
