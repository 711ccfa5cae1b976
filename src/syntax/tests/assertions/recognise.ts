/** Tells assertions from other calls, by their shape as written. */
import type { Call, LanguageName, Member, Node } from '../../tree.ts';
import { contains, dottedName, lastName, stringValue } from '../../walk.ts';
import type { Scope } from '../scope.ts';
import { keyOf } from '../terms.ts';

/** A step after `expect(x)`: a property, or a call with its arguments. */
export interface Link {
  name: string;
  args?: Node[];
}

export type Recognised =
  | { style: 'plain'; name: string; args: Node[]; reporter?: Node }
  | { style: 'fluent'; opener: string; subject?: Node; links: Link[] }
  | { style: 'failure' };

const OPENER = /^(expect(TypeOf|Async)?|assertThat\w*|assertWithMessage|assert_that|then|verify|Expect)$/;
const ASSERTING_NAME = /^_?(debug_)?assert(?!ions?$|ed)|^(raises|warns|deprecated_call)$/;
const ASSERTING_OBJECT = /^(assert|require|Assert|Require|is)$/;
const NOT_AN_ASSERTION = /^(New|ObjectsAre\w+|CallerInfo|plan|AssertionError|assertions|hasAssertions)$/;
const TAP_METHOD =
  /^(ok|not_?ok|(not|strict|deep|notDeep|notStrict)?(equals?|same)|is|not|true|false|truthy|falsy|match|notMatch|has|like|type|regex|error|ifError|(doesNot|not)?throws?(Async)?|rejects|resolves)$/i;
const TESTING_T = /^(t|tb|tt|b|f|st|c)$|\.T\(\)$/;

/** Named like something that checks, though Aegis cannot see what it does. */
export const soundsLikeCheck = (name: string): boolean =>
  /^_?(assert|check|verify|expect|ensure)([A-Z_!]|$)/.test(name) && !/^assert(That|WithMessage)/.test(name);

/** The chain that ends in `node`, back to its first call or name. */
export function chainOf(node: Node): { root: Node; links: Link[] } {
  const links: Link[] = [];
  let root = node;
  for (;;) {
    const member = root.kind === 'call' ? root.callee : root;
    if (member.kind !== 'member') return { root, links: links.reverse() };
    links.push({ name: member.name, args: root.kind === 'call' ? root.args : undefined });
    root = member.object;
  }
}

/** A function of the file's own that has an assertion's name, and hands nothing on to a real one. */
function isImpostor(name: string, scope: Scope): boolean {
  const definition = scope.definitionOf(name)?.nodes.at(-1);
  const routine = definition?.kind === 'assign' ? definition.value : definition;
  return routine?.kind === 'function' && !contains(routine.body, (node) => /expect|assert/i.test(lastName(node) ?? ''));
}

/** Mockito's `verify` also takes how often. With `atLeast(0)` or `atMost(1)` it holds if the call was never made. */
function opened(opener: string, [subject, mode]: readonly Node[], links: Link[]): Recognised | undefined {
  const often = opener === 'verify' ? keyOf(mode).replace('Mockito.', '') : '';
  if (/^(atLeast\(0\)$|atMost(Once)?\()/.test(often)) return undefined;
  const isDenied = often === 'never()' || often === 'times(0)';
  return { style: 'fluent', opener, subject, links: isDenied ? [{ name: 'not' }, ...links] : links };
}

function fluent(node: Call | Member, scope: Scope): Recognised | undefined {
  const { root, links } = chainOf(node);
  if (lastName(root) === 'expect' && isImpostor('expect', scope)) return undefined;
  if (root.kind === 'call' && OPENER.test(lastName(root) ?? '') && links.length)
    return opened(lastName(root) ?? '', root.args, links);
  // `Assertions.assertThat(x)`, `softly.assertThat(x)`, `expect.soft(x)` and `t.expect(x)`.
  const [first, ...rest] = links;
  const isSoft = lastName(root) === 'expect' && /^(soft|poll|element)$/.test(first?.name ?? '');
  const isOpener =
    isSoft ||
    (OPENER.test(first?.name ?? '') && !/^(then|verify)$/.test(first?.name ?? '')) ||
    lastName(root) === 'Mockito' ||
    (first?.name === 'verify' && /order/i.test(lastName(root) ?? '') && scope.program.language === 'java');
  if (root.kind === 'name' && first?.args && isOpener && rest.length && first.name !== 'when')
    return opened(first.name, first.args, rest);
  const should = links.findIndex(({ name, args }) => name === 'should' && !args);
  if (should < 0 || should === links.length - 1) return undefined;
  let subject: Node = node;
  for (let left = links.length - should; left > 0; left--)
    subject = ((subject.kind === 'call' ? subject.callee : subject) as Member).object;
  return { style: 'fluent', opener: 'should', subject, links: links.slice(should + 1) };
}

function isFailure(callee: Node, language: LanguageName): boolean {
  const name = lastName(callee) ?? '';
  if (language === 'rust') return /^(panic|unreachable)!$/.test(name);
  if (language !== 'go')
    return /^(|(self|pytest|t|t\.assert|assert|expect|done|Assert|Assertions)\.)fail$|^expect\.unreachable$/.test(
      dottedName(callee) ?? '',
    );
  if (callee.kind !== 'member' || !/^(Errorf?|Fatalf?|Fail(Now)?f?)$/.test(name)) return false;
  const owner = callee.object.kind === 'call' ? `.${lastName(callee.object)}()` : (lastName(callee.object) ?? '');
  return TESTING_T.test(owner) || (name.startsWith('Fail') && ASSERTING_OBJECT.test(owner));
}

/** testify's methods on a suite, and on what `assert.New(t)` gives. */
const TESTIFY_METHOD =
  /^(Not?)?(Equal\w*|Nil|Error\w+|NoError|True|False|Len|Empty|Contains|Zero|Greater\w*|Less\w*|Panics\w*|InDelta|ElementsMatch)f?$/;

function plain({ callee, args }: Call, scope: Scope): Recognised | undefined {
  const { language } = scope.program;
  const name = lastName(callee) ?? '';
  if (NOT_AN_ASSERTION.test(name)) return undefined;
  if (callee.kind === 'name') {
    const origin = scope.importOf(name);
    if (origin && /^(node:)?assert(\/strict)?$/.test(origin.module))
      return { style: 'plain', name: origin.imported ?? 'ok', args };
    // Chai's `expect` needs a matcher, but hamcrest's `assertThat` takes one as an argument.
    const lacksMatcher = /^assert(That|WithMessage|_that)/.test(name) && args.length < 2;
    return ASSERTING_NAME.test(name) && !lacksMatcher ? { style: 'plain', name, args } : undefined;
  }
  if (callee.kind !== 'member') return undefined;
  const owner = lastName(callee.object) ?? '';
  if (language === 'go') {
    const isPackage =
      callee.object.kind === 'name' && ASSERTING_OBJECT.test(owner) && !(scope.lookUp(owner) && !scope.importOf(owner));
    if (isPackage) return { style: 'plain', name, args: args.slice(1), reporter: args[0] };
    const isMethod =
      ASSERTING_OBJECT.test(owner) ||
      (/^(s|suite|r|a)$/.test(owner) && TESTIFY_METHOD.test(name) && usesTestify(scope));
    if (isMethod) return { style: 'plain', name, args };
    return /^Assert[A-Z]/.test(name) ? { style: 'plain', name, args: [callee.object, ...args.slice(1)] } : undefined;
  }
  if (
    /^(assert|Assert|Assertions)$/.test(owner) ||
    (owner === 'strict' && dottedName(callee.object) === 'assert.strict')
  )
    return { style: 'plain', name, args };
  if (language === 'javascript' && /^(t|tap|tt|st)$/.test(dottedName(callee.object) ?? '') && TAP_METHOD.test(name))
    return { style: 'plain', name, args };
  if (!ASSERTING_NAME.test(name)) return undefined;
  const isFramework =
    /^(self|this|cls|pytest|testing|tm|t|console|[A-Z]\w*)$/.test(owner) &&
    !/^assert_(not_)?(called|awaited|any_|has_)/.test(name);
  if (owner === 'console') return undefined;
  return { style: 'plain', name, args: isFramework ? args : [callee.object, ...args] };
}

const usesTestify = (scope: Scope) =>
  Boolean(scope.importOf('suite') ?? scope.importOf('require') ?? scope.importOf('assert'));

/** JUnit 4 takes a message first. */
function withoutMessage({ name, args }: { name: string; args: Node[] }, scope: Scope): Node[] {
  const needed = /^assert(True|False|(Not)?Null)$/.test(name) ? 1 : 2;
  const [first] = args;
  const isText = (node?: Node): boolean =>
    stringValue(node) !== undefined || (node?.kind === 'operation' && node.operands.some(isText));
  return args.length > needed && isText(first) && !isJupiter(scope) ? args.slice(1) : args;
}

const isJupiter = ({ program }: Scope) => program.text.lastIndexOf('junit.jupiter', 20_000) >= 0;

const CHAI_PROPERTY = /^(true|false|ok|null|undefined|exist|empty|NaN|called\w*|rejected|fulfilled|finite|frozen)$/;

export function recognise(node: Call | Member, scope: Scope): Recognised | undefined {
  const { language } = scope.program;
  if (node.kind === 'member')
    return language === 'javascript' && CHAI_PROPERTY.test(node.name) ? fluent(node, scope) : undefined;
  if (isFailure(node.callee, language)) return { style: 'failure' };
  const found = (language === 'rust' ? undefined : fluent(node, scope)) ?? plain(node, scope);
  return found?.style === 'plain' && language === 'java' ? { ...found, args: withoutMessage(found, scope) } : found;
}
