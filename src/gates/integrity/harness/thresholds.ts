import type { Change, ChangedFile } from '../../../change/change.ts';
import { entriesOf, isFalse, isTrue, listOf, scalarOf, valueAt } from './formats/values.ts';
import { folderOf, nameOf, type Project, projectsOf, unlessUnreadable } from './project.ts';
import { relevantFiles } from './relevant-files.ts';

/** A least coverage that a file demands, in percent. */
interface Threshold {
  /** `lines`, `branches`, `functions` or `statements`. A tool's only figure counts as `lines`. */
  metric: string;
  percent: number;
  file: ChangedFile;
}

export interface Lowering extends Threshold {
  /** Absent where nothing is demanded any more. */
  now?: number;
}

const METRIC = /line|branch|function|statement|region/i;
const OPTION =
  /--(?:cov-)?fail-under(?:-(\w+))?["']?[=, ]{1,2}["']?([\d.]+)|--(?:test-coverage-|coverage\.thresholds\.)?(lines|branches|functions|statements)[= ]([\d.]+)|(?:c8|nyc) (--100)/g;
const GRADLE_MINIMUM = /\bminimum ?= ?(?:BigDecimal\()?["']?([\d.]+)/g;
const VARIABLE =
  /\b(?:COV(?:ERAGE)?_(?:MIN|THRESHOLD|TARGET)|(?:MIN(?:IMUM)?|REQUIRED)_COV)\w{0,20} ?[?:]?[=:] ?["']?([\d.]+)/gi;
const MENTIONS_COVERAGE = /cov|fail[-_]under|threshold|nyc|c8|jacoco|--lines/i;

/** The thresholds that fell. One that moved to another changed file, or another tool, is matched with its successor. */
export async function loweredThresholds(change: Change): Promise<Lowering[]> {
  const { base, head } = projectsOf(change);
  const files = (await relevantFiles(change)).filter(({ path, before, after }) =>
    MENTIONS_COVERAGE.test(`${path}${before?.text}${after?.text}`),
  );
  const [before, after] = await Promise.all([
    Promise.all(files.map((file) => thresholdsIn(file, file.oldPath, file.before?.text, base))),
    Promise.all(files.map((file) => thresholdsIn(file, file.path, file.after?.text, head))),
  ]);
  const least = (thresholds: readonly Threshold[] = []) =>
    thresholds.length ? thresholds.reduce((lowest, { percent }) => Math.min(lowest, percent), Infinity) : undefined;
  const newHomes = after.filter((_, at) => !before[at]?.length).flat();
  const lowered: Lowering[] = [];
  for (const [at, file] of files.entries()) {
    const [earlier = [], later = []] = [before[at], after[at]];
    if (!file.after && !(await head.folders()).has(folderOf(file.path))) continue;
    for (const metric of new Set([...earlier, ...later].map((threshold) => threshold.metric))) {
      const own = (thresholds: readonly Threshold[]) => thresholds.filter((threshold) => threshold.metric === metric);
      // A new option on a command line overrides what an unchanged settings file says.
      const percent =
        least(own(earlier)) ??
        (earlier.length || !least(own(later))?.toFixed() ? undefined : await standingThreshold(file, base));
      const now = least(own(later)) ?? least(own(newHomes)) ?? (later.length ? undefined : least(newHomes));
      if (percent && (now ?? 0) < percent) lowered.push({ metric, percent, now, file });
    }
  }
  return lowered;
}

async function standingThreshold(file: ChangedFile, base: Project): Promise<number | undefined> {
  if (!/fail[-_]under/.test(file.after?.text ?? '')) return undefined;
  for (const path of ['.coveragerc', 'setup.cfg', 'tox.ini', 'pyproject.toml', 'pytest.ini']) {
    const [threshold] = await thresholdsIn(file, path, await base.read(path), base);
    if (threshold) return threshold.percent;
  }
  return undefined;
}

async function thresholdsIn(
  file: ChangedFile,
  path: string,
  text: string | undefined,
  project: Project,
): Promise<Threshold[]> {
  if (text === undefined) return [];
  const code = text.replace(/^[ \t]*(?:#|\/\/).*/gm, '');
  const data = await unlessUnreadable(project.document(path));
  if (/--no-cov\b(?!-)/.test(code) && /addopts/.test(code)) return [];
  const found: [metric: string, percent: number][] = settingsIn(data, nameOf(path), []);
  for (const [, kind, figure, option, optionFigure, hundred] of code.matchAll(OPTION)) {
    found.push([kind ?? option ?? '', hundred ? 100 : Number(figure ?? optionFigure)]);
  }
  for (const [, figure] of code.matchAll(VARIABLE)) found.push(['', Number(figure)]);
  if (path.includes('.gradle'))
    for (const [, ratio] of code.matchAll(GRADLE_MINIMUM)) found.push(['', Number(ratio) * 100]);
  return found
    .filter(([, percent]) => percent >= 0)
    .map(([metric, percent]) => ({ metric: metricOf(metric), percent: Math.round(percent * 100) / 100, file }));
}

function metricOf(name: string): string {
  const stem = METRIC.exec(name)?.[0].toLowerCase() ?? 'line';
  return stem === 'branch' ? 'branches' : `${stem}s`;
}

const DEEPEST_SETTING = 14;

/** Looks through parsed settings for the keys that coverage tools use. */
function settingsIn(data: unknown, fileName: string, keys: readonly string[]): [string, number][] {
  if (keys.length > DEEPEST_SETTING || isSwitchedOff(data, keys.at(-1))) return [];
  const context = `${fileName} ${keys.join(' ')}`;
  return entriesOf(data).flatMap(([key, value]) =>
    listOf(value).flatMap((item): [string, number][] => {
      const written = scalarOf(item);
      if (written === undefined) return settingsIn(item, fileName, [...keys, key]);
      const figure = parseFloat(written);
      const asPercent = figure <= 1 && !written.endsWith('%') ? figure * 100 : figure;
      if (/^fail[-_]under$/.test(key)) return [['', figure]];
      if (key === '100' && isTrue(item)) return [['', 100]];
      if (key === 'minimum' && keys.includes('limit')) return [[scalarOf(valueAt(data, 'counter')) ?? '', asPercent]];
      if (fileName === 'bunfig.toml') return /coverageThreshold/.test(context + key) ? [[key, asPercent]] : [];
      if (/codecov/.test(fileName)) return key === 'target' ? [['', figure]] : [];
      if (/testcoverage/.test(fileName)) return key === 'total' ? [['', figure]] : [];
      const isLimit =
        /^(?:lines|branches|functions|statements)$/.test(key) && /[tT]hreshold|nyc|c8|coverage/.test(context);
      // A limit for one path is an exception to the overall one, and is not compared.
      return isLimit && !/[/*]|watermarks/.test(keys.join()) ? [[key, figure]] : [];
    }),
  );
}

const isSwitchedOff = (data: unknown, key: string | undefined): boolean =>
  ['check-coverage', 'checkCoverage', 'collectCoverage', 'haltOnFailure'].some((name) =>
    isFalse(valueAt(data, name)),
  ) ||
  isTrue(valueAt(data, 'informational')) ||
  (key === 'coverage' && isFalse(valueAt(data, 'enabled'))) ||
  (key === 'configuration' && isTrue(valueAt(data, 'skip')));
