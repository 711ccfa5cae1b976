/** What each language's runners take for a test, and where they look. */
import { memoised } from '../../../memo.ts';
import * as build from '../../build.ts';
import type { Container, LanguageName, Node, Program, Routine } from '../../tree.ts';
import { dottedName, isOperation, lastName, textOf, valueNamed, walk } from '../../walk.ts';
import type { Mark, Suite, Visibility } from '../facts.ts';
import { keyOf } from '../terms.ts';

export const VISIBLE: Visibility = { rank: 2 };

const hidden = (because: string, rank: Visibility['rank'] = 0): Visibility => ({ rank, because });

export const dimmer = (a: Visibility, b: Visibility | undefined): Visibility => (b && b.rank < a.rank ? b : a);

interface Convention {
  isTest(routine: Routine, suite: Suite): boolean;
  /** It runs before each test of its suite, unasked. */
  isHook(routine: Routine): boolean;
  file(program: Program): Visibility | undefined;
  fileMarks?(program: Program): Mark[];
  container?(container: Container, parent: Suite): Visibility | undefined;
  routine?(routine: Routine, suite: Suite): Visibility | undefined;
}

/** Text that an unchanged definition must hold to be a hook. */
export const MAY_BE_HOOK = /autouse|[sS]et[uU]p|@Before/;

const decoratedWith = ({ decorators }: Routine | Container, pattern: RegExp) =>
  decorators.some((decorator) => pattern.test(lastName(decorator) ?? ''));

const MISNAMED = 'its file is not named as the runner expects';
const PASSED_OVER = 'its folder is one that the runner passes over';

function isTestCase(container: Container, suite: Suite, depth = 0): boolean {
  return container.bases.some((base) => {
    const parent = suite.scope.definitionOf(dottedName(base) ?? '')?.nodes.at(-1);
    if (parent?.kind === 'class') return depth < 8 && isTestCase(parent, suite, depth + 1);
    return base.kind !== 'pair' && /Test|Case/.test(lastName(base) ?? '');
  });
}

const basesIn = memoised(
  ({ text }: Program) =>
    new Set([...text.matchAll(/^class \w+\(([^()]*)\)/gm)].flatMap(([, bases = '']) => bases.split(/\W+/))),
);

function isGenerator({ body }: Routine): boolean {
  let yields = false;
  walk(body, (node) => {
    yields ||= isOperation(node, 'yield') || (node.kind === 'name' && node.name === 'yield');
    return node.kind !== 'function';
  });
  return yields;
}

const python: Convention = {
  isTest: (routine) => /^test/.test(routine.name ?? '') && !decoratedWith(routine, /^(fixture|property)$/),
  isHook: ({ name = '', decorators }) =>
    /^((async)?[sS]etUp(Class|Module)?|setup(_\w+)?)$/.test(name) ||
    decorators.some((one) => one.kind === 'call' && keyOf(valueNamed(one.args, 'autouse')) === 'true'),
  file({ path }) {
    if (/(^|\/)(\.[^/]+|build|dist|venv|node_modules|[^/]+\.egg)\//.test(path)) return hidden(PASSED_OVER);
    if (/(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path)) return undefined;
    return hidden(MISNAMED, /(^|\/)test[^/]*$/.test(path) ? 1 : 0);
  },
  container(container, parent) {
    if (isTestCase(container, parent)) return undefined;
    if (!container.name.startsWith('Test')) {
      const isMixin = /Mixin|Base|Tests$/.test(container.name) && basesIn(parent.scope.program).has(container.name);
      return isMixin ? undefined : hidden('its class is not named as the runner expects');
    }
    const constructs = container.body.some((member) => 'name' in member && /^__(init|new)__$/.test(member.name ?? ''));
    return constructs ? hidden('pytest passes over a class with a constructor') : undefined;
  },
  routine(routine, { scope }) {
    if (isGenerator(routine)) return hidden('the body of a generator is not run');
    const isSynchronous = (base: Node) =>
      keyOf(base) === 'unittest.TestCase' ||
      (keyOf(base) === 'TestCase' && scope.importOf('TestCase')?.module === 'unittest');
    return routine.isAsync &&
      !routine.decorators.length &&
      scope.container?.bases.every(isSynchronous) &&
      scope.container.bases.length
      ? hidden('`unittest.TestCase` does not await a coroutine')
      : undefined;
  },
};

const javascript: Convention = {
  isTest: () => false,
  isHook: () => false,
  file({ path }) {
    if (/(^|\/)(node_modules|dist|build|\.\w[^/]*|_*fixtures_*)\//.test(path)) return hidden(PASSED_OVER);
    if (/[.](test|spec|test-d|tst|cy)\.\w+$|(^|\/)__tests__\/|(^|\/)test\/[^/.]+\.\w+$/.test(path)) return undefined;
    return hidden(MISNAMED, /(^|\/)(tests?|specs?)[/.]|[-_](test|spec)\.\w+$/.test(path) ? 1 : 0);
  },
};

const GO_PLATFORM =
  /^(go1\.\d{1,2}|unix|linux|darwin|windows|\w+bsd|plan9|js|wasip1|wasm|solaris|aix|android|ios|amd64|arm(64)?|386|s390x|cgo|race|gc)$/;

const buildConstraint = ({ text }: Program) =>
  /^\/\/(?:go:build| \+build) (.{1,400})/m.exec(text.slice(0, Math.max(0, text.search(/^package /m))));

const go: Convention = {
  isTest: ({ name = '', params, owner }) =>
    /^(Test|Fuzz)(?![a-z]|Main$)/.test(name) && params.length === (owner ? 0 : 1),
  isHook: ({ name = '', owner }) => owner !== undefined && /^Setup(Test|Suite)$/.test(name),
  file(program) {
    if (/(^|\/)([_.]|(testdata|vendor)\/)/.test(program.path)) return hidden(PASSED_OVER);
    if (!program.path.endsWith('_test.go')) return hidden(MISNAMED);
    const options = buildConstraint(program)?.[1]?.split('||') ?? [];
    const needsOwnTag = (option: string) =>
      (option.match(/!?[\w.]+/g) ?? []).some(
        (tag, _, all) => (!tag.startsWith('!') && !GO_PLATFORM.test(tag)) || all.includes(`!${tag}`),
      );
    if (!options.length || !options.every(needsOwnTag)) return undefined;
    return hidden(
      'a build constraint leaves its file out of a plain `go test`',
      /\bignore\b/.test(options.join()) ? 0 : 1,
    );
  },
  fileMarks(program) {
    const constraint = buildConstraint(program);
    const platform = /_([a-z\d]+)_test\.go$/.exec(program.path)?.[1] ?? '';
    const written = constraint?.[1] ?? (GO_PLATFORM.test(platform) ? platform : undefined);
    const span = { start: constraint?.index ?? 0, end: (constraint?.index ?? 0) + (constraint?.[0].length ?? 0) };
    return written ? [{ reason: 'skipped', site: { program, span }, when: build.name(span, 'build constraint') }] : [];
  },
};

const rust: Convention = {
  isTest: (routine) => decoratedWith(routine, /test$|^(test_case|quickcheck)$/),
  isHook: () => false,
  file: ({ path }) => (/(^|\/)(examples|benches|target)\/[^/]+$/.test(path) ? hidden(PASSED_OVER) : undefined),
};

const java: Convention = {
  isTest: (routine, { scope }) =>
    decoratedWith(routine, /Test$|^(TestFactory|TestTemplate|Property|Theory)$/) ||
    (/^test/.test(routine.name ?? '') &&
      !routine.params.length &&
      scope.container?.bases.some((base) => /TestCase$/.test(keyOf(base))) === true),
  isHook: (routine) => decoratedWith(routine, /^Before(Each|All|Class)?$/),
  file({ path }) {
    if (/(^|\/)src\/(main|test\/resources)\//.test(path)) return hidden(PASSED_OVER);
    return /(^|\/)(Test\w*|\w*(Tests?|TestCase))\.java$/.test(path) ? undefined : hidden(MISNAMED, 1);
  },
  container(container, { scope }) {
    if (container.form === 'abstract') return hidden('its class is abstract', 1);
    const isInner = scope.container && !/\bstatic\b/.test(textOf(scope.program, container).split('{', 1)[0] ?? '');
    return isInner && !decoratedWith(container, /^Nested$/) ? hidden('its inner class is not `@Nested`') : undefined;
  },
  routine(routine, { scope }) {
    if (scope.definitionOf('Test')?.nodes.at(-1)?.kind === 'class') return hidden("its `@Test` is not the runner's");
    if (scope.importOf('Test')?.module === 'org.junit' && !textOf(scope.program, routine).includes('public'))
      return hidden('JUnit 4 runs only public methods, and JUnit 5 not its `@Test`', 1);
    return decoratedWith(routine, /^(private|static)$/)
      ? hidden('JUnit passes over a private or static method')
      : undefined;
  },
};

export const CONVENTIONS: Record<LanguageName, Convention> = { python, javascript, go, rust, java };
