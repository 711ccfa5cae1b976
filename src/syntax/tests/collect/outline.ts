/** Finds a file's suites, tests and helpers, without looking into their bodies. */
import { lazy, memoised } from '../../../memo.ts';
import * as build from '../../build.ts';
import { isTestPath } from '../../languages.ts';
import type { Call, Container, Loop, Node, Program, Routine, Unchanged } from '../../tree.ts';
import { contains, isOperation, lastName, textOf } from '../../walk.ts';
import { negated } from '../constants.ts';
import type { Mark, Suite, Test } from '../facts.ts';
import { marksOf } from '../marks.ts';
import { definedName, Scope } from '../scope.ts';
import { tableOf, tablesOf } from '../tables.ts';
import { keyOf } from '../terms.ts';
import { CONVENTIONS, dimmer, MAY_BE_HOOK, VISIBLE } from './conventions.ts';
import { add, HOOK, nestedSuite, type Outline, type Place, routineOf } from './place.ts';
import { lastDefinitions } from './shadowing.ts';
import { declaresSuite, testCall } from './test-calls.ts';

const JAVASCRIPT_HOOK = /^(before|after)(Each|All)?$/;

function enter(suite: Suite, body: readonly Node[], found: Outline): void {
  const place: Place = { suite, marks: [], tables: suite.tables, found, isNested: false };
  add('setup', suite.title, routineOf(suite.span, suite.setup), suite.span, place);
  visitAll(body, place);
}

function visitContainer(container: Container, place: Place): void {
  const parent = place.suite;
  const convention = CONVENTIONS[parent.scope.program.language];
  const hidden = convention.container?.(container, parent);
  const suite = nestedSuite(container.name, container, container.body, place, {
    marks: marksOf(container.decorators, parent.scope),
    decorators: [...parent.decorators, ...container.decorators],
    visibility: dimmer(
      parent.visibility,
      hidden && { ...hidden, site: { program: parent.scope.program, span: container } },
    ),
  });
  suite.scope.container = container;
  suite.scope.isTestCode ||= container.decorators.some((decorator) => /^cfg\(.*\btest\b/.test(keyOf(decorator)));
  enter(suite, container.body, place.found);
}

const repeatedWords = memoised(({ text }: Program) => {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const word of text.match(/[\w$]+/g) ?? []) (seen.has(word) ? repeated : seen).add(word);
  return repeated;
});

/** A function that declares tests is a suite, which runs if something calls it. */
function visitHelper(routine: Routine, name: string, at: Node, place: Place): void {
  const { scope } = place.suite;
  if (!declaresSuite(routine, scope)) return add('helper', name, routine, at, place);
  const { text } = scope.program;
  const isExported = /export (default )?(async )?$/.test(text.slice(Math.max(0, at.start - 24), at.start));
  const isUsed =
    isExported ||
    repeatedWords(scope.program).has(name) ||
    /^(module\.)?exports\./.test(text.slice(at.start, at.start + 16));
  const mark: Mark = {
    reason: 'uncollected',
    site: { program: scope.program, span: at },
    because: 'nothing calls the function that declares it',
  };
  enter(nestedSuite(name, at, routine.body, place, { marks: isUsed ? [] : [mark] }), routine.body, place.found);
}

function visitRoutine(routine: Routine, name: string, at: Node, place: Place): void {
  const { suite } = place;
  const convention = CONVENTIONS[suite.scope.program.language];
  if (convention.isHook(routine)) suite.setup.push(build.operation(routine, HOOK, [routine]));
  else if (convention.isTest(routine, suite)) {
    const tables = tablesOf([...suite.decorators, ...routine.decorators], routine);
    add('test', routine.owner ? `${routine.owner}.${name}` : name, routine, at, place, {
      marks: marksOf(routine.decorators, suite.scope),
      tables,
    });
  } else visitHelper(routine, name, at, place);
}

const declaresTests = (nodes: readonly Node[], { suite: { scope } }: Place): boolean =>
  contains(nodes, (node) =>
    scope.program.language === 'javascript'
      ? node.kind === 'call' && testCall(node, scope) !== undefined
      : node.kind === 'function' || node.kind === 'class'
        ? node.name !== undefined
        : false,
  );

function visitLoop(loop: Loop, place: Place): void {
  const declarations = loop.body.filter((node) => node.kind === 'assign');
  visitAll(loop.body, { ...place, isNested: true, tables: [...place.tables, { ...loop, body: declarations }] });
}

/** Says whether the call declares tests or a hook. */
function visitCall(call: Call, place: Place): boolean {
  const { suite } = place;
  const { scope } = suite;
  const [first] = call.args;
  if (scope.program.language === 'rust') {
    if (!scope.isTestCode || !first) return false;
    if (first.kind === 'block') visitAll(first.body, place);
    else add('test', keyOf(first), routineOf(call, [call]), call, place);
    return true;
  }
  if (scope.program.language !== 'javascript') return false;
  const declared = testCall(call, scope);
  if (declared) {
    const { title, routine, marks, table } = declared;
    const tables = table ? [table] : [];
    if (declared.kind === 'test') add('test', title, routine, call, place, { marks, tables });
    else {
      const declarations = routine.body.filter((node) => node.kind === 'assign');
      const all = [...place.tables, ...tables].map((one, index, { length }) =>
        index === length - 1 ? { ...one, body: [...one.body, ...declarations] } : one,
      );
      enter(nestedSuite(title, call, routine.body, place, { marks, tables: all }), routine.body, place.found);
    }
    return true;
  }
  const callback = call.args.find((arg) => arg.kind === 'function');
  if (callback && JAVASCRIPT_HOOK.test(lastName(call) ?? ''))
    return suite.setup.push(build.operation(call, HOOK, [callback])) > 0;
  const inner = call.callee.kind === 'function' ? call.callee : callback;
  if (!inner || !declaresTests(inner.body, place)) return false;
  const over =
    call.callee.kind === 'member' && /^(forEach|map)$/.test(call.callee.name) ? call.callee.object : undefined;
  if (over) visitLoop({ ...tableOf(inner.params[0] ?? build.name(inner, '_'), over), body: inner.body }, place);
  else visitAll(inner.body, { ...place, isNested: true });
  return true;
}

function visitAssignment(node: Node & { kind: 'assign' }, place: Place): void {
  const { suite } = place;
  const { target, value } = node;
  const name = definedName(node);
  const site = { program: suite.scope.program, span: node };
  if (name === 'pytestmark' && value) {
    suite.marks.push(...marksOf([value], suite.scope));
    suite.decorators = [...suite.decorators, ...(value.kind === 'collection' ? value.items : [value])];
  } else if (name === '__test__' && value)
    suite.marks.push({ reason: 'uncollected', site, when: negated(value), because: '`__test__` is false' });
  else if (name && value?.kind === 'function') visitHelper(value, name, node, place);
  else if (!place.isNested && suite.scope.isTestCode && (target.kind === 'member' || value?.kind === 'call'))
    suite.setup.push(target.kind === 'member' || !value ? node : value);
}

function visitUnchanged(node: Unchanged, place: Place): void {
  const { suite, marks } = place;
  const isHook =
    suite.scope.program.language !== 'javascript' && MAY_BE_HOOK.test(textOf(suite.scope.program, node).slice(0, 200));
  if (isHook && !/^(@.*\n)*class /.test(textOf(suite.scope.program, node).slice(0, 200)))
    return visitAll(node.open(), place);
  const open = lazy(() => {
    const found: Outline = { tests: [], unopened: [] };
    visitAll(node.open(), { ...place, found });
    return found;
  });
  place.found.unopened.push({ node, suite, marks, open });
}

function visitAll(body: readonly Node[], outer: Place): void {
  const { program } = outer.suite.scope;
  const last = program.language === 'python' ? lastDefinitions(body) : undefined;
  let place = outer;
  const marked = (mark: Omit<Mark, 'site'>, span: Node): Place => ({
    ...place,
    marks: [...place.marks.slice(-8), { ...mark, site: { program, span } }],
  });
  for (const node of body) {
    const replacement = last?.get(definedName(node) ?? '');
    visit(node, replacement && replacement.start > node.start ? marked({ reason: 'shadowed' }, replacement) : place);
    const leaves = (statement?: Node) => statement?.kind === 'jump' && statement.jump !== 'throw';
    if (leaves(node))
      place = marked({ reason: 'uncollected', because: 'the code that declares it is never reached' }, node);
    else if (node.kind === 'if' && leaves(node.then.at(-1)))
      place = marked({ reason: 'skipped', when: node.test }, node);
  }
}

function visit(node: Node, place: Place): void {
  const { suite } = place;
  const { scope } = suite;
  const under = (when: Node): Place => ({
    ...place,
    isNested: true,
    marks: [...place.marks, { reason: 'skipped', when, site: { program: scope.program, span: when } }],
  });
  if (node.kind === 'unchanged') visitUnchanged(node, place);
  else if (node.kind === 'class') visitContainer(node, place);
  else if (node.kind === 'function') visitRoutine(node, node.name ?? '', node, place);
  else if (node.kind === 'assign') visitAssignment(node, place);
  else if (node.kind === 'block' && node.decorators && !node.body.length)
    suite.marks.push(...marksOf(node.decorators, scope));
  else if (node.kind === 'block')
    visitAll(node.body, { ...place, marks: [...place.marks, ...marksOf(node.decorators ?? [], scope)] });
  else if (isOperation(node, 'await')) visitAll(node.operands, place);
  else if (node.kind === 'call' && visitCall(node, place)) return;
  else if (node.kind === 'call' || !declaresTests([node], place)) {
    if (!place.isNested && scope.isTestCode && node.kind !== 'import' && node.kind !== 'literal')
      suite.setup.push(node);
  } else if (node.kind === 'if') {
    visitAll(node.then, under(negated(node.test)));
    visitAll(node.otherwise, under(node.test));
  } else if (isOperation(node, '&&') && node.operands[0])
    visitAll(node.operands.slice(1), under(negated(node.operands[0])));
  else if (node.kind === 'loop') visitLoop(node, place);
  else if (node.kind === 'try' || node.kind === 'with') visitAll(node.body, place);
  else if (node.kind === 'jump' && node.value) visit(node.value, place);
}

export const fileScope = memoised((program: Program) =>
  new Scope(program, undefined, isTestPath(program.path)).define(program.body),
);

export const outlineOf = memoised((program: Program): Outline => {
  const convention = CONVENTIONS[program.language];
  const found: Outline = { tests: [], unopened: [] };
  const suite: Suite = {
    title: '',
    scope: fileScope(program),
    marks: convention.fileMarks?.(program) ?? [],
    decorators: [],
    setup: [],
    tables: [],
    span: { start: 0, end: 0 },
    visibility: {
      ...(convention.file(program) ?? VISIBLE),
      site: { program, span: { start: 0, end: 0 } },
    },
  };
  enter(suite, program.body, found);
  return found;
});

/** Every test and helper, the unchanged ones too. */
export const everyTest = ({ tests, unopened }: Outline): Test[] => [
  ...tests,
  ...unopened.flatMap((unit) => unit.open().tests),
];
