import type { ChangedFile } from '../../../change/change.ts';
import { removedLines } from '../../../change/lines.ts';
import { isTestPath } from '../../../syntax/languages.ts';
import { parsedSoFar } from '../../../syntax/parse.ts';
import { counted } from '../../../text.ts';
import type { Observation, Rule } from '../../gate.ts';
import type { Review } from '../review.ts';
import { listed } from './losses.ts';

const OTHER_LANGUAGE =
  /\.(rb|cs|fs|kts?|scala|groovy|swift|php|exs?|erl|dart|c|cc|cpp|cxx|m|mm|lua|pl|t|hs|clj|ml|zig|jl|[rR]|bats)$/;

function about(files: readonly ChangedFile[], why: string): Observation[] {
  const paths = files.map(({ path }) => path);
  const message = `${counted(paths.length, 'file')} could not be analysed (${why}): ${listed(paths)}.`;
  return paths.length
    ? [{ message, path: paths[0], identity: files.map(({ path, after }) => `${path} ${after?.id}`) }]
    : [];
}

export const fileNotAnalysed: Rule<Review> = {
  id: 'file-not-analysed',
  severity: 'warn',
  summary: 'A changed file could not be analysed.',
  rationale:
    'Aegis saw only part of a file that does not parse, and nothing of a test in a language that it does not read. Such files are named, so that silence is not taken for a pass.',
  remedy: 'Review those files by eye.',
  async check({ change, hiddenLosses, comparison: { tracers } }) {
    const blocked = new Set(hiddenLosses.map(({ test }) => test.site.program.path));
    const unparsed: ChangedFile[] = [];
    for (const file of change.files) {
      const parsing = parsedSoFar(file);
      const { before, after } = parsing ? await parsing : {};
      if ((after?.errorAt ?? before?.errorAt) !== undefined && !blocked.has(file.oldPath)) unparsed.push(file);
    }
    const foreign = change.files.filter(
      (file) => OTHER_LANGUAGE.test(file.oldPath) && isTestPath(file.oldPath) && removedLines(file).length,
    );
    const endless = change.files.filter(
      ({ path, oldPath }) => tracers.head.cutOff.has(path) || tracers.base.cutOff.has(oldPath),
    );
    return [
      ...about(endless, 'a test too long to follow'),
      ...about(unparsed, 'syntax that does not parse'),
      ...about(foreign, 'tests in another language'),
    ];
  },
};
