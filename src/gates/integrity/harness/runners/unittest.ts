import { parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { inFolder, isUnder, nameOf } from '../project.ts';
import { fitsWildcard } from './matchers.ts';
import { filterOn, knownWords, type Selector } from './selection.ts';

const VALUED =
  '-k -s -p -t --start-directory --pattern --top-level-directory --tag --exclude-tag --settings --parallel';

/** `python -m unittest`, and Django's `manage.py test`, which takes the same dotted names. */
export const unittest: Selector = async ({ args, cwd }) => {
  const parsed = parseArguments(args, VALUED);
  const [first, ...rest] = knownWords(parsed.operands);
  const discovers = first === undefined || first === 'discover';
  const start = inFolder(cwd, valuesOf(parsed, '-s --start-directory')[0] ?? (discovers ? rest[0] : undefined) ?? '.');
  const pattern = valuesOf(parsed, '-p --pattern')[0] ?? (discovers ? rest[1] : undefined) ?? 'test*.py';
  const labels = discovers ? [] : [first, ...rest].map((label) => dotted(inFolder(cwd, label)));
  const keywords = valuesOf(parsed, '-k').map((word) => (word.includes('*') ? word : `*${word}*`));
  const isWithin = (label: string, id: string) =>
    label === '.' || `${id}.`.startsWith(`${label}.`) || fitsWildcard(label, id);
  return {
    runsFile: (path) =>
      path.endsWith('.py') &&
      (labels.some((label) => isWithin(dotted(path), label)) ||
        (fitsWildcard(pattern, nameOf(path)) &&
          (discovers ? isUnder(start, path) : labels.some((label) => isWithin(label, dotted(path)))))),
    filter: filterOn([labels, keywords], (path, { suites, name }) => {
      const id = [dotted(path), ...suites, name].join('.');
      return (
        (discovers || labels.some((label) => isWithin(label, id) || isWithin(label, dotted(path)))) &&
        (!keywords.length || keywords.some((keyword) => fitsWildcard(keyword, id)))
      );
    }),
  };
};

const dotted = (path: string): string => path.replace(/\.py$/, '').replaceAll('/', '.');
