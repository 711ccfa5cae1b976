import { isRecord } from '../../../../json.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { isTrue, listOf, orElse, scalarOf, stringsOf, valueAt } from '../formats/values.ts';
import { folderOf, inFolder, nameOf, type Project } from '../project.ts';
import { configNames, isJavaScript, settingsOf, TEST_OR_SPEC, titleFilter } from './javascript.ts';
import { fitsWildcard, globMatcher } from './matchers.ts';
import { knownWords, lastKnown, NOTHING, type Selector } from './selection.ts';

const VALUED =
  '-c -t -r --config --root --dir --exclude --testNamePattern --project --reporter --outputFile --shard --pool --mode ' +
  '--environment --retry --bail --maxWorkers --testTimeout --workspace --coverage.provider --coverage.reporter';
const CONFIGS = [...configNames('vitest.config'), ...configNames('vite.config')];
const WORKSPACES = [...configNames('vitest.workspace'), ...configNames('vitest.projects')];

interface TestProject {
  folder: string;
  test: unknown;
}

export const vitest: Selector = async (invocation, project) => {
  const args = parseArguments(invocation.args, VALUED);
  const operands = knownWords(args.operands);
  if (hasOption(args, '--changed') || /^(?:bench|related|init)$/.test(operands[0] ?? '')) return NOTHING;
  const cwd = inFolder(invocation.cwd, valuesOf(args, '-r --root')[0] ?? '.');
  const settings = await settingsOf(project, cwd, args, CONFIGS, 'vitest');
  const top = {
    folder: inFolder(cwd, scalarOf(valueAt(settings?.data, 'root')) ?? '.'),
    test: valueAt(settings?.data, 'test'),
  };

  const asked = knownWords(valuesOf(args, '--project'));
  const isAsked = ({ folder, test }: TestProject) => {
    const name = scalarOf(valueAt(test, 'name')) ?? nameOf(folder);
    return (
      !asked.length ||
      asked.some((pattern) => fitsWildcard(pattern.replace(/^!/, ''), name) !== pattern.startsWith('!'))
    );
  };
  const projects = await projectsOf(top, project);
  const matchers = orElse(projects.filter(isAsked), projects).map(({ folder, test }) => {
    const setting = (key: string) => stringsOf(valueAt(test, key));
    const root = inFolder(folder, valuesOf(args, '--dir')[0] ?? setting('dir')[0] ?? setting('root')[0] ?? '.');
    const isIncluded = globMatcher(root, orElse(setting('include'), [TEST_OR_SPEC]));
    const isExcluded = globMatcher(root, [...setting('exclude'), ...valuesOf(args, '--exclude')]);
    return (path: string) => isIncluded(path) && !isExcluded(path);
  });

  const wanted = operands.filter(
    (word, at) => (at > 0 || !/^(?:run|watch|dev)$/.test(word)) && !isTrue(word) && word !== 'false',
  );
  const isWanted = (path: string) =>
    wanted.some((word) => fitsWildcard(`*${inFolder('.', word).replace(/^\.$/, '')}*`, path));
  const title = lastKnown([
    ...stringsOf(valueAt(top.test, 'testNamePattern')),
    ...valuesOf(args, '-t --testNamePattern'),
  ]);
  return {
    runsFile: (path) =>
      isJavaScript(path) && matchers.some((matches) => matches(path)) && (!wanted.length || isWanted(path)),
    filter: titleFilter(stringsOf(title)),
  };
};

async function projectsOf(top: TestProject, project: Project): Promise<TestProject[]> {
  const workspace = await project.find(top.folder, WORKSPACES);
  const entries = listOf(
    valueAt(top.test, 'projects') ??
      valueAt(top.test, 'workspace') ??
      (workspace && (await project.document(workspace))),
  );
  if (!entries.length) return [top];
  const projects = entries.filter(isRecord).map((entry): TestProject => {
    const inherited = entry.extends && isRecord(top.test) ? top.test : {};
    const test = { ...inherited, ...(isRecord(entry.test) ? entry.test : {}) };
    return { folder: inFolder(top.folder, scalarOf(entry.root) ?? '.'), test };
  });
  const isListed = globMatcher(top.folder, stringsOf(entries));
  const configured = new Set<string>();
  const listed = [...(await project.paths())].filter(
    (path) => /(?:^|\/)(?:vite[^/]*config[^/]*|package\.json)$/.test(path) && isListed(path),
  );
  // A folder's own settings come before its package.json, which only says that it is a project.
  for (const path of listed.sort((a, b) => nameOf(b).localeCompare(nameOf(a)))) {
    if (nameOf(path) === 'package.json' && configured.has(folderOf(path))) continue;
    configured.add(folderOf(path));
    projects.push({ folder: folderOf(path), test: valueAt(await project.document(path), 'test') });
  }
  return projects;
}
