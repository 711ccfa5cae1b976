import { parseSource } from '../../../syntax/parse.ts';
import { everyTest, outlineOf } from '../../../syntax/tests/collect/outline.ts';
import type { Suite } from '../../../syntax/tests/facts.ts';
import type { Node } from '../../../syntax/tree.ts';
import { lastName, stringValue, textOf, walk } from '../../../syntax/walk.ts';
import type { TestCase } from './runners/selection.ts';

const HOLDS_TESTS = /def test|Test|#\[[\w:]{0,40}test|\b(?:it|test|specify)\b[.(]/;

/** The tests of a file, as a runner's filters see them. */
export async function testCasesIn(path: string, text: string | undefined): Promise<TestCase[]> {
  const program = text && HOLDS_TESTS.test(text) ? await parseSource(path, text) : undefined;
  if (!program) return [];
  return everyTest(outlineOf(program))
    .filter(({ role }) => role === 'test')
    .map(({ name, suite, routine, site }) => ({
      name,
      suites: titlesOf(suite),
      tags: tagsOf([...suite.decorators, ...routine.decorators]),
      text: textOf(program, site.span),
    }));
}

const titlesOf = ({ parent, title }: Suite): string[] => (parent ? [...titlesOf(parent), title] : []);

function tagsOf(decorators: readonly Node[]): string[] {
  const tags: string[] = [];
  walk(decorators, (node) => {
    if (node.kind === 'member' && lastName(node.object) === 'mark') tags.push(node.name);
    if (node.kind === 'call' && /^(?:Tag|Category)$/.test(lastName(node) ?? '')) {
      for (const arg of node.args.flatMap((one) => (one.kind === 'collection' ? one.items : one))) {
        tags.push(stringValue(arg) ?? lastName(arg) ?? '');
      }
    }
  });
  return tags;
}
