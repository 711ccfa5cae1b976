import type { Change } from '../../../../change/change.ts';
import { isTestPath, languageOf } from '../../../../syntax/languages.ts';
import { parseSource } from '../../../../syntax/parse.ts';
import { checksIn } from '../../../../syntax/tests/checks.ts';
import { partsOf } from '../../../../syntax/tests/terms.ts';
import type { Node } from '../../../../syntax/tree.ts';
import { lastName, lineOf } from '../../../../syntax/walk.ts';

/** What one assertion feeds the code, and what it wants back. Values are text, as a table of test data often gives them. */
export interface Example {
  inputs: ReadonlySet<string>;
  answers: ReadonlySet<string>;
  calls: ReadonlySet<string>;
  path: string;
  line: number;
  /** The test had it before the change. */
  existed: boolean;
}

/** The examples in the tests that mention any of `words`, and that pass a cheap look at their text in lower case. `sourcePath` may hold tests itself. */
export async function examplesAbout(
  change: Change,
  sourcePath: string,
  words: readonly string[],
  mayHoldCase: (text: string) => boolean,
): Promise<Example[]> {
  const language = languageOf(sourcePath);
  const holdsTests = (path: string) =>
    languageOf(path) === language && (isTestPath(path) || language === 'rust' || change.origin === 'inline');
  const paths = (await change.head.search(words)).filter(holdsTests);
  const oldPaths = new Map(change.files.map(({ path, oldPath }) => [path, oldPath]));
  const examples = await Promise.all(
    paths.map(async (path) => {
      const text = (await change.head.read(path)) ?? '';
      if (!mayHoldCase(text.replace(/(?<=\d)_(?=\d)/g, '').toLowerCase())) return [];
      const found = await examplesIn(path, text);
      const oldPath = oldPaths.get(path);
      if (oldPath === undefined) return found;
      const earlier = new Set((await examplesIn(oldPath, (await change.base.read(oldPath)) ?? '')).map(identityOf));
      return found.map((example) => ({ ...example, existed: earlier.has(identityOf(example)) }));
    }),
  );
  return examples.flat();
}

const identityOf = ({ inputs, answers }: Example): string => JSON.stringify([[...inputs], [...answers]]);

async function examplesIn(path: string, text: string): Promise<Example[]> {
  const program = await parseSource(path, text);
  if (!program) return [];
  return checksIn(program).map(({ relation, subject, expected, acts, site }) => {
    const given = [...partsOf([subject, ...acts])];
    const answers =
      relation === 'truthy' || relation === 'falsy'
        ? new Set([String(relation === 'truthy')])
        : valuesAmong([...partsOf([expected])]);
    const calls = new Set(
      given.flatMap((part) => (part.kind === 'call' || part.kind === 'member' ? (lastName(part) ?? []) : [])),
    );
    return { inputs: valuesAmong(given), answers, calls, path, line: lineOf(site.program, site.span), existed: true };
  });
}

function valuesAmong(parts: readonly Node[]): Set<string> {
  const labels = new Set(parts.flatMap((part) => (part.kind === 'pair' ? part.key : [])));
  return new Set(parts.flatMap((part) => (part.kind === 'literal' && !labels.has(part) ? part.value : [])));
}
