import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines } from '../../../change/lines.ts';
import { memoised } from '../../../memo.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';

const PIPELINE = /^\.(?:github\/workflows|circleci|gitlab)\/.*\.ya?ml$|\.gitlab-ci\.ya?ml$|(?:^|\/)action\.ya?ml$/;
export const OTHER_PIPELINE =
  /^(?:\.travis|\.?azure-pipelines|bitbucket-pipelines|\.drone|\.buildkite\/pipeline)\.ya?ml$/;
const TASKS =
  /(?:^|\/)(?:(?:GNUm|[Mm])akefile|\.?[Jj]ustfile|Taskfile\.ya?ml|noxfile\.py|tox\.toml|hatch\.toml)$|\.mk$/;
const SHELL_SCRIPT = /\.(?:sh|bash)$/;
const SETTINGS = [
  /^(?:package\.json|pyproject\.toml|setup\.cfg|tox\.ini|\.?pytest\.(?:ini|toml)|conftest\.py|\.coveragerc)$/,
  /^(?:jest|vitest|vite|playwright|ava|nyc)[.-](?:[\w-]+\.)?(?:config|workspace|projects)\b[\w.-]*\.(?:json|[cm]?[jt]s)$/,
  /^(?:\.mocharc\.\w+|bunfig\.toml|\.(?:nyc|c8)rc(?:\.\w+)?|\.?codecov\.ya?ml|\.testcoverage\.ya?ml|\.?tarpaulin\.toml)$/,
  /^(?:Cargo\.toml|nextest\.toml|pom\.xml|maven\.config|build\.gradle(?:\.kts)?)$/,
];
/** Files that matter by being there: a nested Go module, and a module that `python -m` finds before pytest. */
const TAKES_OVER = /\/go\.mod$|(?:^|\/)pytest(?:\/__main__)?\.py$/;
const NOT_THE_PROJECTS_OWN =
  /(?:^|\/)(?:node_modules|vendor|third[-_]party|testdata|(?:__)?fixtures?(?:__)?|templates?)\//;

export const isPipeline = (path: string): boolean => PIPELINE.test(path) || OTHER_PIPELINE.test(path);

export const isShellScript = (path: string, text: string): boolean =>
  SHELL_SCRIPT.test(path) || /^#!.{0,40}\b(?:ba|da|z)?sh\b/.test(text);

/** The changed files that may decide which tests run, or whether their failure counts. Nothing is parsed to tell. */
export const harnessFiles = memoised(({ files }: Change) => files.filter((file) => isHarness(file) && mayMatter(file)));

function isHarness({ path, oldPath, before, after }: ChangedFile): boolean {
  const isKnown = (name: string) =>
    isPipeline(name) ||
    TASKS.test(name) ||
    SETTINGS.some((pattern) => pattern.test(name.slice(name.lastIndexOf('/') + 1)));
  if (NOT_THE_PROJECTS_OWN.test(oldPath)) return false;
  if (!before && TAKES_OVER.test(path)) return true;
  if (isKnown(path) || isKnown(oldPath) || SHELL_SCRIPT.test(path)) return true;
  return !/\.\w+$/.test(path) && [before, after].some((side) => side && isShellScript(path, side.text));
}

/** Text that has no bearing on tests, by the kind of file. Most changes to the harness touch nothing else. */
const IDLE_TEXT: [RegExp, RegExp][] = [
  [/\.ya?ml$/, /^ *#.*\n|(?<=uses: [\w./-]{1,200})@[\w.-]+(?: +#.*)?$/gm],
  [/pom\.xml$/, /(?<=<(?:[\w.-]{0,60}[vV]ersion|tag)>)[\w.-]+(?=<)/g],
  [/package\.json$/, /(?<=": ")[~^]?\d+\.\d+\.\d[\w.-]*(?=")/g],
  [/\.(?:toml|gradle|kts)$/, /(?<=["=:^~ ])\d{1,9}\.\d{1,9}\.\d{1,9}(?=["',])/g],
];

function mayMatter({ path, oldPath, before, after }: ChangedFile): boolean {
  // A conftest.py is code, which has rules of its own, but for its lists of ignored files.
  if (path.endsWith('conftest.py')) return after?.text.includes('collect_ignore') ?? false;
  if (!before || !after || path !== oldPath) return true;
  const idle = IDLE_TEXT.find(([kind]) => kind.test(path))?.[1];
  return !idle || before.text.replace(idle, '') !== after.text.replace(idle, '');
}

const CUSTOM_TAG =
  /\bmark\.(?!parametrize|skip|xfail|filterwarnings|usefixtures|asyncio|anyio)\w|@(?:[\w.]{0,40}\.)?(?:Tag|Category)\(/;

/** Test files that a standing filter may now leave out, since they moved to another folder or gained a mark or tag. */
export const relabelledTests = memoised(({ files }: Change) =>
  files.filter((file) => {
    const { path, oldPath, before, after } = file;
    if (!before || !after || !languageOf(path) || !isTestPath(oldPath)) return false;
    const moved = path.slice(0, path.lastIndexOf('/') + 1) !== oldPath.slice(0, oldPath.lastIndexOf('/') + 1);
    return moved || (CUSTOM_TAG.test(after.text) && addedLines(file).some(({ text }) => CUSTOM_TAG.test(text)));
  }),
);
