import { parseSource } from '../../../syntax/parse.ts';
import type { Node, Program } from '../../../syntax/tree.ts';
import { childrenOf, dottedName, lastName, stringValue, textOf, walk } from '../../../syntax/walk.ts';
import type { TestCase } from './runners/selection.ts';

const HOLDS_TESTS = /def test|func (?:\(.*\) )?Test|#\[[\w:]{0,40}test|@\w{0,20}Test|\b(?:it|test|specify)\b[.(]/;
const SUITE_CALL = /^(?:test\.)?(?:describe|suite|context)\b/;
const TEST_CALL = /^(?:t\.|Deno\.)?(?:it|test|specify)(?:\.(?:each|for|concurrent|serial|only|sequential))*$/;

/** The tests of a file, as a runner's filters see them. */
export async function testCasesIn(path: string, text: string | undefined): Promise<TestCase[]> {
  const program = text && HOLDS_TESTS.test(text) ? await parseSource(path, text) : undefined;
  return program ? casesAmong(program.body, program, [], []) : [];
}

function casesAmong(nodes: readonly Node[], program: Program, suites: string[], outerTags: string[]): TestCase[] {
  const moduleMarks = nodes.filter((node) => node.kind === 'assign' && dottedName(node.target) === 'pytestmark');
  const tags = [...outerTags, ...tagsOf(moduleMarks)];
  return nodes.flatMap((node): TestCase[] => {
    const found = (name: string, own: string[] = []) => [
      { name, suites, tags: [...tags, ...own], text: textOf(program, node) },
    ];
    if (node.kind === 'class')
      return casesAmong(node.body, program, [...suites, node.name], [...tags, ...tagsOf(node.decorators)]);
    if (node.kind === 'function' && program.language !== 'javascript') {
      return node.name && isTest(node.name, node.decorators, program) ? found(node.name, tagsOf(node.decorators)) : [];
    }
    if (node.kind === 'call') {
      const callee = dottedName(node.callee.kind === 'call' ? node.callee.callee : node.callee) ?? '';
      const title = stringValue(node.args[0]) ?? '';
      if (SUITE_CALL.test(callee)) return casesAmong(node.args, program, [...suites, title], tags);
      if (TEST_CALL.test(callee) && node.args.length > 1) return found(title);
    }
    return casesAmong(childrenOf(node), program, suites, tags);
  });
}

function isTest(name: string, decorators: readonly Node[], { language }: Program): boolean {
  if (language === 'python') return name.startsWith('test');
  if (language === 'go') return name.startsWith('Test') && name !== 'TestMain';
  return decorators.some((decorator) => /test$/i.test(lastName(decorator) ?? ''));
}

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
