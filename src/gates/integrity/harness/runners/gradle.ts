import { matchesWildcard } from '../../../../glob.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { folderOf, inFolder, isUnder, nameOf } from '../project.ts';
import { satisfies } from './expression.ts';
import { filterOn, knownWords, maskOn, NOTHING, type Selector, type TestCase } from './selection.ts';

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[{};\n]|[^{};\n"'/]+|\//g;
const TEST_TASK = /(?:^|\.)test(?:\.|$)|[(<]['"]?[tT]est(?:['"]|::class|\.class)?[)>,]|^val test by/;

interface Build {
  path: string;
  /** Its statements about the `test` task, without the task's name. */
  statements: string[];
}

export const gradle: Selector = async (invocation, project) => {
  const args = parseArguments(invocation.args, '-x -p -P -D --exclude-task --tests --project-dir');
  if (hasOption(args, '-m') || valuesOf(args, '-x --exclude-task').some((task) => /^:?test$/.test(task)))
    return NOTHING;
  const root = inFolder(invocation.cwd, valuesOf(args, '-p --project-dir')[0] ?? '.');
  const moduleOf = (task: string) => inFolder(root, task.split(':').slice(0, -1).join('/') || '.');
  const [modules, skipped] = [
    args.operands.map(moduleOf),
    valuesOf(args, '-x --exclude-task')
      .filter((task) => task.endsWith(':test'))
      .map(moduleOf),
  ];
  const builds: Build[] = [];
  for (const path of await project.paths()) {
    if (/^build\.gradle(?:\.kts)?$/.test(nameOf(path)) && isUnder(root, path))
      builds.push({ path, statements: testStatements((await project.read(path)) ?? '') });
  }
  const statementsFor = (path: string) =>
    builds.filter((build) => isUnder(folderOf(build.path), path)).flatMap((build) => build.statements);
  const given = (statements: readonly string[], method: string) =>
    statements
      .filter((statement) => new RegExp(`(?:^|\\.)(?:${method})\\b`).test(statement))
      .flatMap((statement) => [...statement.matchAll(/['"]([^'"]+)['"]/g)].map(([, text = '']) => text));
  const named = knownWords(valuesOf(args, '--tests'));
  const lenient = builds.find(({ statements }) =>
    statements.some((statement) => /^(?:set)?[iI]gnoreFailures\W+true/.test(statement)),
  );
  const filters = builds.flatMap(({ statements }) =>
    statements.filter((statement) => /(?:in|ex)clude(?:Test|Tags|Categories)/.test(statement)),
  );
  return {
    runsFile(path) {
      const statements = statementsFor(path);
      const matchesClass = (glob: string) =>
        matchesWildcard(
          `*${glob.replaceAll('**/', '').replace(/\.(?:class|java)$/, '.*')}`,
          path.replace(/\.java$/, '.class'),
        );
      const includes = given(statements, 'include');
      return (
        path.endsWith('.java') &&
        modules.some((folder) => isUnder(folder, path)) &&
        !skipped.some((folder) => isUnder(folder, path)) &&
        !statements.some((statement) => /^(?:is|set)?[eE]nabled\W+false|^onlyIf\W+false$/.test(statement)) &&
        (!includes.length || includes.some(matchesClass)) &&
        !given(statements, 'exclude').some(matchesClass)
      );
    },
    filter: filterOn([named, filters], (path, test) => {
      const statements = statementsFor(path);
      const isNamed = (pattern: string) => namesTest(pattern, path, test);
      const hasTag = (expression: string) =>
        satisfies(expression, (tag) => test.tags.includes(tag.slice(tag.lastIndexOf('.') + 1)));
      const allows = (patterns: readonly string[], holds: (pattern: string) => boolean) =>
        !patterns.length || patterns.some(holds);
      return (
        allows(named, isNamed) &&
        allows(given(statements, 'includeTestsMatching'), isNamed) &&
        allows(given(statements, 'includeTags|includeCategories'), hasTag) &&
        !given(statements, 'excludeTestsMatching|excludeTest').some(isNamed) &&
        !given(statements, 'excludeTags|excludeCategories').some(hasTag)
      );
    }),
    mask: lenient && maskOn('`ignoreFailures`', invocation, lenient.path),
  };
};

/** Groovy and Kotlin are read only as far as their braces, strings and comments. What is under an `if` is left out. */
function testStatements(text: string): string[] {
  const statements: string[] = [];
  const blocks: { inTask: boolean; conditional: boolean; prefix: string }[] = [];
  let pending = '';
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    if (!/^[{};\n]$/.test(token) || (token === '\n' && /[,(] ?$/.test(pending.slice(-2)))) {
      pending += token;
      continue;
    }
    const [head, outer] = [pending.trim(), blocks.at(-1)];
    pending = '';
    if (token === '{') {
      const inTask = outer?.inTask ?? false;
      const conditional =
        outer?.conditional || /^(?:if|else)\b(?! ?\(true\))/.test(head) || (!inTask && head === 'sourceSets');
      blocks.push({
        inTask: inTask || TEST_TASK.test(head),
        conditional,
        prefix: head.endsWith('onlyIf') ? 'onlyIf ' : '',
      });
      continue;
    }
    const chained = outer?.inTask ? head : /^(?:tasks\.)?test\.(.*)/.exec(head)?.[1];
    if (chained && !outer?.conditional) statements.push((outer?.prefix ?? '') + chained);
    if (token === '}') blocks.pop();
  }
  return statements;
}

function namesTest(pattern: string, path: string, { name }: TestCase): boolean {
  const type = path.replace(/\.java$/, '').replaceAll('/', '.');
  return [type, `${type}.${name}`].some((id) => matchesWildcard(`*.${pattern}`, `.${id}`));
}
