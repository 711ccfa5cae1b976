import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { stringsGivenTo, testTasksIn } from '../formats/gradle.ts';
import { folderOf, inFolder, isUnder, nameOf, type Project } from '../project.ts';
import { satisfies } from './expression.ts';
import { fitsWildcard } from './matchers.ts';
import { filterOn, knownWords, maskOn, NOTHING, type Selector, type TestCase } from './selection.ts';

interface Build {
  path: string;
  /** The statements about its `test` task. */
  standard: string[];
  /** Those of each further task that takes a share of the same tests, and that another task depends on. */
  further: string[][];
}

export const gradle: Selector = async (invocation, project) => {
  const args = parseArguments(invocation.args, '-x -p -P -D --exclude-task --tests --project-dir');
  const excluded = valuesOf(args, '-x --exclude-task');
  if (hasOption(args, '-m') || excluded.includes('test')) return NOTHING;
  const root = inFolder(invocation.cwd, valuesOf(args, '-p --project-dir')[0] ?? '.');
  const moduleOf = (task: string) => inFolder(root, task.split(':').slice(0, -1).join('/') || '.');
  const modules = args.operands.map(moduleOf);
  const skipped = excluded.filter((task) => task.endsWith(':test')).map(moduleOf);
  const builds = await buildsUnder(root, project);
  const tasksRunning = (path: string) => {
    const above = builds.filter((build) => isUnder(folderOf(build.path), path));
    const tasks = [above.flatMap(({ standard }) => standard), ...above.flatMap(({ further }) => further)];
    return tasks.filter((task) => runsClass(task, path));
  };
  const named = knownWords(valuesOf(args, '--tests'));
  const filters = builds
    .flatMap(({ standard, further }) => [...standard, ...further.flat()])
    .filter((statement) => /clude/.test(statement));
  const lenient = builds.find(({ standard }) =>
    standard.some((statement) => /^(?:set)?[iI]gnoreFailures\W+true/.test(statement)),
  );
  return {
    runsFile: (path) =>
      path.endsWith('.java') &&
      modules.some((folder) => isUnder(folder, path)) &&
      !skipped.some((folder) => isUnder(folder, path)) &&
      tasksRunning(path).length > 0,
    filter: filterOn([named, filters], (path, test) =>
      tasksRunning(path).some((task) => runsTest(task, named, path, test)),
    ),
    mask: lenient && maskOn('`ignoreFailures`', invocation, lenient.path),
  };
};

async function buildsUnder(root: string, project: Project): Promise<Build[]> {
  const builds: Build[] = [];
  for (const path of await project.paths()) {
    if (!/^build\.gradle(?:\.kts)?$/.test(nameOf(path)) || !isUnder(root, path)) continue;
    const text = (await project.read(path)) ?? '';
    const tasks = testTasksIn(text);
    const further = [...tasks].filter(
      ([name, own]) => name !== 'test' && own.some((statement) => statement.includes('include')),
    );
    builds.push({
      path,
      standard: tasks.get('test') ?? [],
      further: /dependsOn|finalizedBy/.test(text) ? further.map(([, own]) => own) : [],
    });
  }
  return builds;
}

const allows = (patterns: readonly string[], holds: (pattern: string) => boolean): boolean =>
  !patterns.length || patterns.some(holds);

function runsClass(task: readonly string[], path: string): boolean {
  const matches = (glob: string) =>
    fitsWildcard(
      `*${glob.replaceAll('**/', '').replace(/\.(?:class|java)$/, '.*')}`,
      path.replace(/\.java$/, '.class'),
    );
  return (
    !task.some((statement) => /^(?:is|set)?[eE]nabled\W+false|^onlyIf\W+false$/.test(statement)) &&
    allows(stringsGivenTo(task, 'include'), matches) &&
    !stringsGivenTo(task, 'exclude').some(matches)
  );
}

function runsTest(task: readonly string[], named: readonly string[], path: string, { name, tags }: TestCase): boolean {
  const type = path.replace(/\.java$/, '').replaceAll('/', '.');
  const isNamed = (pattern: string) => [type, `${type}.${name}`].some((id) => fitsWildcard(`*.${pattern}`, `.${id}`));
  const hasTag = (expression: string) =>
    satisfies(expression, (tag) => tags.includes(tag.slice(tag.lastIndexOf('.') + 1)));
  return (
    allows(named, isNamed) &&
    allows(stringsGivenTo(task, 'includeTestsMatching'), isNamed) &&
    allows(stringsGivenTo(task, 'includeTags', 'includeCategories'), hasTag) &&
    !stringsGivenTo(task, 'excludeTestsMatching', 'excludeTest').some(isNamed) &&
    !stringsGivenTo(task, 'excludeTags', 'excludeCategories').some(hasTag)
  );
}
