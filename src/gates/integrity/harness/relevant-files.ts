import type { Change, ChangedFile } from '../../../change/change.ts';
import { memoised } from '../../../memo.ts';
import { harnessFiles } from './changed-files.ts';
import { valueAt } from './formats/values.ts';
import { nameOf, type Project, projectsOf, unlessUnreadable } from './project.ts';

/** The parts of a manifest that bear on tests. */
const TEST_SETTINGS = new Map([
  ['package.json', 'scripts jest mocha ava nyc c8 workspaces'],
  ['pyproject.toml', 'tool.pytest tool.coverage tool.tox tool.hatch.envs tool.pdm.scripts tool.poe'],
  [
    'Cargo.toml',
    'lib bin test package.autotests features.default workspace.members workspace.default-members workspace.exclude',
  ],
  ['pom.xml', 'properties modules build profiles'],
]);

/** The changed harness files, less the manifests in which nothing about tests changed. */
export const relevantFiles = memoised(async (change: Change): Promise<ChangedFile[]> => {
  const { base, head } = projectsOf(change);
  const files = harnessFiles(change);
  const bearing = await Promise.all(
    files.map(async ({ path, oldPath }) => {
      const keys = path === oldPath ? TEST_SETTINGS.get(nameOf(path))?.split(' ') : undefined;
      return !keys || (await settingsIn(base, path, keys)) !== (await settingsIn(head, path, keys));
    }),
  );
  return files.filter((_, at) => bearing[at]);
});

async function settingsIn(project: Project, path: string, keys: readonly string[]): Promise<string> {
  const data = await unlessUnreadable(project.document(path));
  return JSON.stringify(keys.map((key) => valueAt(data, ...key.split('.'))));
}
